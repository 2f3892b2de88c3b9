#include <bit>
#include <tuple>

#include <fmt/format.h>

#include "core/base/wording.hpp"
#include "core/trace/rules/rules.hpp"

namespace clferry::trace {
namespace {

constexpr std::size_t shortestSeries = 8;

/// Series of one direction, kind and device, whose sums are within a factor of two.
struct LikeSeries {
  Places calls;
  std::size_t count = 0;
  Bytes bytes = 0;  ///< Of them all.
};

/// A series goes one way, between the host and different parts of one object, and no kernel of its
/// thread comes within it.
std::vector<LikeSeries> seriesOf(const Trace& trace) {
  std::map<std::tuple<std::uint32_t, Action, bool, int>, LikeSeries> kinds;
  const auto close = [&](Places& series) {
    if (series.size() >= shortestSeries) {
      Bytes bytes = 0;
      for (const std::size_t place : series) bytes += trace.calls[place].bytes;
      const Call& first = trace.calls[series.front()];
      LikeSeries& kind = kinds[{first.device, first.action, first.image, std::countl_zero(bytes)}];
      kind.calls.insert(kind.calls.end(), series.begin(), series.end());
      ++kind.count;
      kind.bytes += bytes;
    }
    series.clear();
  };
  std::vector<std::map<Id, Places>> open(trace.threads.size());
  const auto closeAll = [&](std::map<Id, Places>& ofThread) {
    for (auto& [object, series] : ofThread) close(series);
    ofThread.clear();
  };
  for (std::size_t i = 0; i < trace.calls.size(); ++i) {
    const Call& call = trace.calls[i];
    if (call.runsKernels()) closeAll(open.at(call.thread));
    const bool moves = call.action == Action::upload || call.action == Action::download;
    if (!moves || call.error != 0 || call.object == 0 || call.bytes >= smallestFrame) continue;
    Places& series = open.at(call.thread)[call.object];
    const auto repeats = [&](const Call& other) {
      return other.action != call.action || other.offset == call.offset;
    };
    if (!series.empty() &&
        (repeats(trace.calls[series.front()]) || repeats(trace.calls[series.back()])))
      close(series);
    series.push_back(i);
  }
  std::ranges::for_each(open, closeAll);
  std::vector<LikeSeries> all;
  all.reserve(kinds.size());
  for (auto& [key, kind] : kinds) all.push_back(std::move(kind));
  return all;
}

}  // namespace

std::optional<Proposal> smallTransfers(Evidence& evidence) {
  Proposal proposal{.change = "Joining small transfers", .saving = Millis()};
  std::size_t needed = 0;
  for (const LikeSeries& kind : seriesOf(evidence.trace)) {
    const Millis heldUp = untracedTimeOf(evidence, kind.calls);
    if (!worthMeasuring(evidence, heldUp)) continue;
    const Call& call = evidence.trace.calls[kind.calls.front()];
    Technique technique = call.action == Action::upload ? Technique::write : Technique::read;
    if (call.host == HostMemory::pinned) technique = Technique::pinned;
    const Bytes bytes = kind.bytes / kind.count;
    const auto joined = evidence.measured.timesOf(routeLike(call, bytes, technique), bytes, heldUp);
    if (!joined) continue;
    *proposal.saving += savingAgainst(heldUp, joined->moving, kind.count);
    proposal.calls.insert(proposal.calls.end(), kind.calls.begin(), kind.calls.end());
    needed += kind.count;
  }
  proposal.time = evidence.activity.heldUpBy(proposal.calls);
  proposal.cause = fmt::format("{} each paid for a call of their own, where {} would do.",
                               describeCalls(evidence.trace, proposal.calls, "small transfer"),
                               formatCount(needed));
  proposal.mend =
      "Move each object's parts in one write or read. For rows with gaps between them, use "
      "clEnqueueWriteBufferRect or clEnqueueReadBufferRect, or an image's row pitch.";
  return proposal;
}

}  // namespace clferry::trace
