#include <set>
#include <utility>

#include <fmt/format.h>

#include "core/base/wording.hpp"
#include "core/trace/loop/steps.hpp"
#include "core/trace/rules/rules.hpp"

namespace clferry::trace {
namespace {

/// No host goes through its data faster.
constexpr double mostBytesPerNanosecond = 50;

bool bringsToHost(const Call& call) {
  return call.action == Action::download ||
         (call.action == Action::map && (call.flags & flag::mapInvalidate) == 0);
}

bool bringsToDevice(const Call& call) {
  return call.sends() || (call.action == Action::unmap &&
                          (call.flags & (flag::mapWrite | flag::mapInvalidate)) != 0);
}

/// One thread's iteration so far.
struct Chain {
  std::set<Step> kernels;
  std::size_t fetch = nowhere;  ///< The first since the last kernel.
  std::size_t send = nowhere;   ///< The last after that, of what may have been made from it.
};

bool mayBeMadeFrom(const Call& send, const Call& fetch) {
  const Nanos leastWork(
      static_cast<Nanos::rep>(static_cast<double>(fetch.bytes) / mostBytesPerNanosecond));
  return bringsToDevice(send) && send.bytes * 4 >= fetch.bytes && send.bytes <= fetch.bytes * 4 &&
         (send.hostAddress == fetch.hostAddress || send.start - fetch.end >= leastWork);
}

}  // namespace

// What the step would take on the device cannot be known, so no saving is stated.
std::optional<Proposal> hostFallback(Evidence& evidence) {
  if (!evidence.loop) return std::nullopt;
  const Trace& trace = evidence.trace;
  const Loop& loop = *evidence.loop;
  const std::vector<Step> steps = stepsOf(trace);
  std::map<std::uint32_t, Chain> chains;
  Places fetches;
  std::vector<Span> spans;
  for (std::size_t place = 0; place < trace.calls.size(); ++place) {
    const Call& call = trace.calls[place];
    if (steps[place] == 0 || !loop.holds(call)) continue;
    if (std::ranges::binary_search(loop.firsts, place)) chains[call.thread] = {};
    if (!chains.contains(call.thread)) continue;
    Chain& chain = chains.at(call.thread);
    if (call.runsKernels()) {
      // The same kernels again are an inner loop over tiles or planes, and no later part of a
      // chain.
      if (chain.kernels.insert(steps[place]).second && chain.send != nowhere) {
        fetches.push_back(chain.fetch);
        spans.push_back({trace.calls[chain.fetch].start, call.start});
      }
      chain.fetch = chain.send = nowhere;
    } else if (chain.fetch != nowhere) {
      if (mayBeMadeFrom(call, trace.calls[chain.fetch])) chain.send = place;
    } else if (bringsToHost(call) && !chain.kernels.empty() && call.bytes >= smallestFrame / 4) {
      chain.fetch = place;
    }
  }
  if (fetches.size() < fewestRepeats) return std::nullopt;
  const Activity& activity = evidence.activity;
  return Proposal{
      .change = "Keeping the whole chain in one place",
      .cause = fmt::format("{} took data to the host between two kernels. The host worked while "
                           "the device stood idle, and then sent data back.",
                           describeCalls(trace, fetches, "transfer")),
      .mend = "Do that step on the device too, or move it to the start or the end of the chain.",
      .calls = std::move(fetches),
      .time = Spans(std::move(spans))
                  .without(activity.during(Part::kernels))
                  .without(activity.during(Part::building)),
      .inAnyLibrary = true};
}

}  // namespace clferry::trace
