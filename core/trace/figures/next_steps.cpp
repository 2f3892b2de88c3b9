// What is worth doing besides the findings, so that no report is a dead end.

#include <fmt/format.h>

#include "core/base/wording.hpp"
#include "core/trace/remedies/remedies.hpp"
#include "core/trace/words.hpp"

namespace clferry::trace {
namespace {

std::string traceAgain(const Report& report, std::string_view options) {
  return fmt::format("clferry trace {} -- {}", options, report.program);
}

NextStep stepForKernels(const Trace& trace, const Report& report) {
  const KernelTotal& top = report.kernels.front();
  return {fmt::format("The kernel {} runs longest", inQuotes(top.name)),
          "Save one launch of it, and then check and tune that.",
          fmt::format("{}\nclferry kernel {}",
                      traceAgain(report, "--capture " + commandLine({top.name})),
                      commandLine({top.name + ".toml"})),
          trace.originOf(trace.calls[top.longest]).line};
}

NextStep stepForTransfers(const Trace& trace, const Report& report) {
  return {"Moving data takes longest",
          trace.hashing ? "See which route moves such frames fastest here; --size gives their size."
                        : "Look for transfers that carry nothing new.",
          trace.hashing ? "clferry advise" : traceAgain(report, "--contents"),
          trace.originOf(trace.calls[report.transfers.front().longest]).line};
}

NextStep stepForHost(const Evidence& evidence, const Report& report) {
  const auto lines =
      evidence.lines.within(report.loop ? report.loop->span : Span{{}, evidence.activity.wall()});
  const auto hostOf = [](const LineTotal& total) { return total.split.at(Part::host); };
  const auto top = std::ranges::max_element(lines, {}, hostOf);
  return {"The host's own work takes longest",
          "No change to OpenCL's calls shortens that. The timeline shows where the device is idle.",
          traceAgain(report, "--html report.html"),
          top != lines.end() && hostOf(*top) > Millis() ? top->line : Line()};
}

NextStep stepForLimit(const Evidence& evidence, const Report& report) {
  const Part part = largestOf(report.loop ? report.loop->split : report.split);
  if (part == Part::kernels && !report.kernels.empty())
    return stepForKernels(evidence.trace, report);
  if (part == Part::moving && !report.transfers.empty())
    return stepForTransfers(evidence.trace, report);
  if (part == Part::host) return stepForHost(evidence, report);
  std::string title = fmt::format("{} takes longest", describe(part));
  if (part == Part::building) {
    return {
        std::move(title),
        "Many drivers keep what they have built. Trace it again, to see what a later run takes.",
        traceAgain(report, "-o later.cltrace")};
  }
  return {std::move(title), "The timeline shows each of those calls, and what it waited for.",
          traceAgain(report, "--html report.html")};
}

/// For the library that launched the longest kernel, if a CPU ran that.
std::optional<NextStep> stepToCpuPath(const Trace& trace, const Report& report) {
  if (report.kernels.empty()) return std::nullopt;
  const Call& launch = trace.calls[report.kernels.front().longest];
  const Origin& origin = trace.originOf(launch);
  const Library* library = libraryOf(origin);
  if (trace.devices.at(launch.device).type != DeviceType::cpu || library == nullptr ||
      !library->cpuPath)
    return std::nullopt;
  const Remedy remedy = asFitsProgram(*library->cpuPath, *library, origin);
  return NextStep{fmt::format("The OpenCL device is the CPU, so {}'s own CPU path may be faster",
                              library->name),
                  remedy.text, remedy.code, origin.line};
}

}  // namespace

std::vector<NextStep> nextStepsOf(const Evidence& evidence, const Report& report) {
  std::vector<NextStep> steps;
  if (!report.whyEmpty.empty()) return steps;
  if (auto step = stepToCpuPath(evidence.trace, report)) steps.push_back(std::move(*step));
  if (std::ranges::all_of(report.findings, &Finding::insideLibrary))
    steps.push_back(stepForLimit(evidence, report));
  return steps;
}

}  // namespace clferry::trace
