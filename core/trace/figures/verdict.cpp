#include <cmath>

#include <fmt/format.h>

#include "core/base/wording.hpp"
#include "core/trace/figures/evidence.hpp"

namespace clferry::trace {
namespace {

std::string_view subjectOf(Part part) {
  return names("the host's own work", "building kernels", "allocating memory", "moving data",
               "waiting for kernels",
               "waiting for its own user events, or for commands that clferry cannot see")
      .at(static_cast<std::size_t>(part));
}

std::string mostOfKernels(const Report& report) {
  if (report.kernels.empty()) return {};
  Millis running{};
  std::size_t launches = 0;
  for (const KernelTotal& kernel : report.kernels) {
    running += kernel.device;
    launches += kernel.count;
  }
  if (running == Millis{}) return {};
  if (running < report.split.at(Part::kernels) / 2) {
    return fmt::format(", most of it in launching them: {} ran for only {}",
                       countOf(launches, "kernel"), formatTime(running));
  }
  return fmt::format(", and {} runs longest", inQuotes(report.kernels.front().name));
}

std::string mostOf(Part part, const Report& report) {
  if (part == Part::kernels) return mostOfKernels(report);
  if (part == Part::moving && !report.transfers.empty()) {
    return fmt::format(", led by {}", report.transfers.front().name);
  }
  const Millis half = report.split.at(part) / 2;
  if (part != Part::host || report.loop) return {};
  if (report.setUp > half) return ", most of it in starting the OpenCL driver";
  if (report.beforeFirstCall > half) return ", most of it before the first OpenCL call";
  return {};
}

std::string limitOf(std::string_view what, const std::map<Part, Millis>& split, Millis whole,
                    const Report& report) {
  const Part part = largestOf(split);
  const double share = whole > Millis{} ? split.at(part) / whole : 0;
  return fmt::format(
      "{} {}: it takes {} of {}{}.",
      share >= 0.5 ? fmt::format("The {} is limited by", what)
                   : fmt::format("No one thing limits the {}, but the largest part is", what),
      subjectOf(part), formatPercent(share), formatTime(whole), mostOf(part, report));
}

std::string paceOf(const Loop& loop) {
  const double rate = std::chrono::seconds(1) / loop.iteration;
  return fmt::format(
      "{} {} {}: {} {}s/s, over {}.", formatTime(loop.iteration), loop.movesFrames ? "a" : "an",
      loop.noun(),
      rate < 10 ? formatNumber(rate) : formatCount(static_cast<std::uint64_t>(std::llround(rate))),
      loop.noun(), countOf(loop.iterations, loop.noun()));
}

/// The first iteration's builds are start-up too.
std::string startUpOf(const Loop& loop, const Trace& trace) {
  const Millis first = trace.calls[loop.firsts.at(1)].start - loop.span.low;
  return fmt::format("Start-up took {}{}.", formatTime(loop.span.low),
                     first > 2 * loop.iteration
                         ? fmt::format(", and the first {} {}", loop.noun(), formatTime(first))
                         : "");
}

}  // namespace

std::string verdictOn(const Evidence& evidence, const Report& report) {
  if (!report.loop) return limitOf("program", report.split, report.wall, report);
  const Loop& loop = *report.loop;
  return fmt::format("{} {} {}", paceOf(loop), limitOf("loop", loop.split, loop.iteration, report),
                     startUpOf(loop, evidence.trace));
}

}  // namespace clferry::trace
