#include <set>
#include <utility>

#include <fmt/format.h>

#include "core/base/wording.hpp"
#include "core/trace/rules/own_time.hpp"

namespace clferry::trace {

std::optional<Proposal> kernelPerLaunch(Evidence& evidence) {
  const Trace& trace = evidence.trace;
  struct SinceLaunch {
    Places calls;
    std::size_t making = nowhere;
  };
  std::vector<SinceLaunch> threads(trace.threads.size());
  std::set<std::uint32_t> launched;
  Places remade;
  std::vector<Span> spans;
  for (std::size_t place = 0; place < trace.calls.size(); ++place) {
    const Call& call = trace.calls[place];
    if (call.error != 0) continue;
    SinceLaunch& thread = threads.at(call.thread);
    if (call.action == Action::build) {
      if (trace.isCallOf(call, "clCreateKernel")) thread.making = place;
      if (thread.making == place || trace.isCallOf(call, "clReleaseKernel"))
        thread.calls.push_back(place);
    }
    if (call.action != Action::launch) continue;
    const SinceLaunch before = std::exchange(thread, {});
    if (launched.insert(call.kernel).second || before.making == nowhere) continue;
    remade.push_back(before.making);
    for (const std::size_t each : before.calls)
      spans.push_back({trace.calls[each].start, trace.calls[each].end});
    // A binding does most of its work on a new kernel after the driver has made it.
    const Call& making = trace.calls[before.making];
    if (trace.originOf(making).library() == "pyopencl" && areOfOneStatement(trace, making, call))
      spans.push_back({making.end, call.start});
  }
  if (remade.size() < fewestRepeats) return std::nullopt;
  // While a device has work, the host is not what the program waits for.
  const Activity& activity = evidence.activity;
  const Spans time = Spans(std::move(spans))
                         .within(activity.during(Part::host).with(activity.during(Part::building)))
                         .without(activity.onDevices())
                         .without(evidence.lines.usersOwn());
  return Proposal{
      .change = "Keeping each kernel",
      .cause = fmt::format("{} were made again, from a program that had given them before.",
                           countOf(remade.size(), "kernel object")),
      .mend =
          "Call clCreateKernel once, before the loop, and clReleaseKernel after it. Each "
          "thread needs a kernel of its own.",
      .calls = std::move(remade),
      .time = time,
      .saving = time.length(),
      .ofHostTime = true};
}

}  // namespace clferry::trace
