#include <set>

#include <fmt/format.h>

#include "core/base/wording.hpp"
#include "core/trace/rules/rules.hpp"

namespace clferry::trace {
namespace {

constexpr std::size_t fewestWaits = 16;
constexpr Nanos longestShortKernel = std::chrono::milliseconds(1);
/// So much of a kernel's time, and of the host's, may be the tracer's own or that of waking a
/// thread.
constexpr Nanos unsure = std::chrono::microseconds(5);

/// Whether the host can see what the launch writes with no further call.
bool writesToHost(const Index& index, const Call& launch) {
  const Trace& trace = index.trace();
  return launch.arguments == 0 ||
         std::ranges::any_of(trace.argumentLists.at(launch.arguments), [&](const Argument& each) {
           const auto life =
               each.is == Argument::Is::object ? index.lifeOf(each.value) : std::nullopt;
           return each.is == Argument::Is::pointer ||
                  (life && (trace.calls[life->made].flags & flag::useHostPtr) != 0);
         });
}

/// A launch, and the wait after it.
struct Cycle {
  std::size_t launch = nowhere;
  std::size_t wait = nowhere;
};

/// The queue's own order would have done what the wait did.
bool isNeedless(const Index& index, Cycle cycle, const Call& next) {
  const Trace& trace = index.trace();
  if (cycle.wait == nowhere || next.action != Action::launch) return false;
  const Call& launch = trace.calls[cycle.launch];
  const Call& wait = trace.calls[cycle.wait];
  const bool onlyForIt = wait.waitList.count == 0
                             ? wait.queue == launch.queue
                             : std::ranges::equal(trace.waitListOf(wait), std::array{launch.event});
  const Command& command = index.commandOf(cycle.launch);
  return onlyForIt && next.queue == launch.queue && !trace.queues.at(launch.queue).outOfOrder &&
         command.timed() && command.length <= longestShortKernel && !writesToHost(index, launch);
}

}  // namespace

// With no waits, a launch still takes the longer of its kernel and the host's own work before the
// next. What a driver then needs for each launch cannot be seen, so the saving is a bound.
std::optional<Proposal> waitEachLaunch(Evidence& evidence) {
  const Trace& trace = evidence.trace;
  std::vector<Cycle> threads(trace.threads.size());
  Places waits;
  std::vector<Span> spans;
  Nanos running{};
  Nanos onHost{};
  for (std::size_t place = 0; place < trace.calls.size(); ++place) {
    const Call& call = trace.calls[place];
    Cycle& cycle = threads.at(call.thread);
    if (call.action == Action::wait && cycle.launch != nowhere) cycle.wait = place;
    if (!call.runsKernels() && !call.isTransfer() && call.action != Action::unknown) continue;
    if (isNeedless(evidence.index, cycle, call)) {
      const Call& launch = trace.calls[cycle.launch];
      const Call& wait = trace.calls[cycle.wait];
      waits.push_back(cycle.wait);
      spans.push_back({launch.start, call.start});
      running += std::max(evidence.index.commandOf(cycle.launch).length - unsure, Nanos());
      onHost += std::max(call.start - wait.end - unsure, Nanos());
    }
    cycle = {.launch = call.action == Action::launch && call.error == 0 ? place : nowhere};
  }
  if (waits.size() < fewestWaits) return std::nullopt;
  const Spans time = Spans(std::move(spans)).without(evidence.activity.during(Part::building));
  return Proposal{
      .change = "Waiting once",
      .cause = fmt::format("{} each followed a short kernel, and no result was read before the "
                           "next launch.",
                           countOf(waits.size(), "wait")),
      .mend =
          "Drop the clFinish or clWaitForEvents after each launch. The queue keeps them in "
          "order, and a blocking read waits for them all.",
      .calls = std::move(waits),
      .time = time,
      .saving = std::max(time.length() - std::max(running, onHost), Nanos()),
      .upperBound = true,
      .ofHostTime = true};
}

}  // namespace clferry::trace
