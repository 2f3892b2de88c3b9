#include "core/trace/report.hpp"

#include <fmt/format.h>

#include "core/trace/figures/evidence.hpp"
#include "core/trace/words.hpp"

namespace clferry::trace {

std::string_view describe(Part part) {
  return names("The host's own work", "Building", "Allocating", "Moving data",
               "Waiting for kernels", "Other waiting")
      .at(static_cast<std::size_t>(part));
}

std::string_view splitRule() {
  return "A wait counts for the commands that it waited for, and as other waiting if that was a "
         "user event or cannot be seen. Where threads overlap, a moment counts once, for the first "
         "of kernels, moving, building, allocating and other waiting that any of them was in. All "
         "other time is the host's own.";
}

std::string Finding::text() const {
  return fmt::format("{}. {} {}{}{}{}", title, cause,
                     site.empty() ? "" : fmt::format("Called from {}. ", site), mend,
                     code.empty() ? "" : "\n", code);
}

Report reportOf(const Activity& activity) {
  const Trace& trace = activity.trace();
  Evidence evidence(activity);
  Report report;
  report.program = commandLine(trace.notes.command);
  report.wall = activity.wall();
  report.whyEmpty = whyEmptyOf(trace);
  for (const Part part : allOf<Part>()) report.split[part] = activity.during(part).length();
  std::vector<Span> setUp;
  Span inOpenCl{trace.calls.empty() ? Nanos() : trace.calls.front().start, {}};
  for (const Call& call : trace.calls) {
    if (call.action == Action::setUp) setUp.push_back({call.start, call.end});
    inOpenCl.high = std::max(inOpenCl.high, call.end);
  }
  report.setUp = Spans(std::move(setUp)).within(activity.during(Part::host)).length();
  report.beforeFirstCall = inOpenCl.low;
  report.afterLastCall = std::max(activity.wall() - inOpenCl.high, Nanos());
  report.calls = callTotalsOf(trace);
  report.kernels = kernelTotalsOf(activity.index());
  report.transfers = transferTotalsOf(evidence);
  report.lines = evidence.lines.within({Nanos(), activity.wall()});
  report.loop = evidence.loop;
  if (const auto& loop = report.loop)
    evidence.lines.addIteration(report.lines, loop->typical, loop->iteration);
  if (report.loop) report.linesInLoop = evidence.lines.within(report.loop->span);
  Findings found = findingsOf(evidence);
  report.findings = std::move(found.worthMaking);
  report.smallPatterns = std::move(found.tooSmall);
  report.nextSteps = nextStepsOf(evidence, report);
  report.trials = trialsOf(trace.notes.turns);
  report.verdict = report.whyEmpty.empty() ? verdictOn(evidence, report) : report.whyEmpty;
  report.notices = noticesOf(evidence, report);
  return report;
}

bool isWorthNaming(Part part, const Report& report) {
  return part != Part::waiting || report.split.at(part) > Millis();
}

Part largestOf(const std::map<Part, Millis>& split) {
  return std::ranges::max_element(split, {}, [](const auto& entry) { return entry.second; })->first;
}

std::vector<std::string> kernelNames(const Report& report) {
  std::vector<std::string> names(report.kernels.size());
  std::ranges::transform(report.kernels, names.begin(), &KernelTotal::name);
  return names;
}

}  // namespace clferry::trace
