#include <fmt/format.h>

#include "core/base/statistics.hpp"
#include "core/base/wording.hpp"
#include "core/trace/rules/rules.hpp"
#include "core/trace/words.hpp"

namespace clferry::trace {
namespace {

constexpr std::size_t shortestRun = 16;
constexpr Nanos longestTinyKernel = std::chrono::microseconds(100);
/// With more than this between two launches, the host has work of its own.
constexpr Nanos longestPause = std::chrono::microseconds(200);

/// A thread's launches of tiny kernels, with no wait or transfer between them.
bool isOnlyLaunching(const Index& index, const Places& run) {
  if (run.size() < shortestRun) return false;
  const auto& calls = index.trace().calls;
  std::vector<Nanos> pauses;
  for (std::size_t i = 1; i < run.size(); ++i)
    pauses.push_back(calls[run[i]].start - calls[run[i - 1]].end);
  return middleOf(std::move(pauses)) <= longestPause;
}

}  // namespace

// What one launch would take in place of many cannot be known, so no saving is stated.
std::optional<Proposal> tinyLaunches(Evidence& evidence) {
  const Trace& trace = evidence.trace;
  const Index& index = evidence.index;
  Places launches;
  std::vector<Span> spans;
  std::vector<Span> otherWork;
  std::vector<Places> runs(trace.threads.size());
  const auto close = [&](Places& run) {
    if (isOnlyLaunching(index, run)) {
      launches.insert(launches.end(), run.begin(), run.end());
      spans.push_back({trace.calls[run.front()].start, index.commandOf(run.back()).span.high});
    }
    run.clear();
  };
  for (std::size_t place = 0; place < trace.calls.size(); ++place) {
    const Call& call = trace.calls[place];
    const Command& command = index.commandOf(place);
    if (call.action == Action::launch && command.timed() && command.length <= longestTinyKernel) {
      runs.at(call.thread).push_back(place);
      continue;
    }
    if (command.timed()) otherWork.push_back(command.span);
    if (call.isTransfer() || call.action == Action::wait) close(runs.at(call.thread));
  }
  std::ranges::for_each(runs, close);
  if (launches.empty()) return std::nullopt;
  std::vector<Nanos> lengths;
  for (const std::size_t place : launches) lengths.push_back(index.commandOf(place).length);
  const Call& usual = trace.calls[launches[launches.size() / 2]];
  return Proposal{
      .change = "Fewer, larger launches",
      .cause = fmt::format("{}, such as {} over {}, ran for only about {} each.",
                           countOf(launches.size(), "kernel"),
                           inQuotes(nameIn(trace, trace.labelOf(usual))), describeLaunch(usual),
                           formatTime(middleOf(std::move(lengths)))),
      .mend =
          "Give each launch more to do: all rows or tiles in one call, or several steps in a "
          "loop within the kernel, if no work-item needs another's result.",
      .calls = std::move(launches),
      .time = Spans(std::move(spans))
                  .without(Spans(std::move(otherWork)))
                  .without(evidence.activity.during(Part::building)),
      .inAnyLibrary = true};
}

}  // namespace clferry::trace
