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

bool isSmallTransfer(const Call& call) {
  return (call.action == Action::upload || call.action == Action::download) && call.object != 0 &&
         call.bytes < smallestFrame;
}

/// One call can move parts that follow each other, or that are alike and evenly spaced.
bool continues(const Call& call, const Places& series, const Trace& trace) {
  const Call& last = trace.calls[series.back()];
  if (call.action != last.action || call.thread != last.thread) return false;
  if (call.offset == last.offset + last.bytes || call.offset + call.bytes == last.offset)
    return true;
  return call.bytes == last.bytes && call.offset != last.offset &&
         (series.size() == 1 ||
          call.offset - last.offset == last.offset - trace.calls[series[series.size() - 2]].offset);
}

/// A series goes one way, between the host and parts of one object. No kernel of its thread comes
/// within it, and no other command that uses the object.
std::vector<LikeSeries> seriesOf(const Trace& trace) {
  std::map<std::tuple<std::uint32_t, Action, bool, int>, LikeSeries> kinds;
  const auto close = [&](const Places& series) {
    if (series.size() < shortestSeries) return;
    Bytes bytes = 0;
    for (const std::size_t place : series) bytes += trace.calls[place].bytes;
    const Call& first = trace.calls[series.front()];
    LikeSeries& kind = kinds[{first.device, first.action, first.image, std::countl_zero(bytes)}];
    kind.calls.insert(kind.calls.end(), series.begin(), series.end());
    ++kind.count;
    kind.bytes += bytes;
  };
  std::map<Id, Places> open;
  const auto closeThose = [&](const auto& ended) {
    std::erase_if(open, [&](auto& entry) {
      if (!ended(entry.first, trace.calls[entry.second.front()])) return false;
      close(entry.second);
      return true;
    });
  };
  for (std::size_t i = 0; i < trace.calls.size(); ++i) {
    const Call& call = trace.calls[i];
    if (call.error != 0) continue;
    if (call.runsKernels() || call.action == Action::unknown) {
      closeThose([&](Id object, const Call& first) {
        return first.thread == call.thread || call.arguments == 0 ||
               std::ranges::count(trace.argumentLists.at(call.arguments), object,
                                  &Argument::value) > 0;
      });
    }
    const bool isPart = isSmallTransfer(call);
    for (const Id object : {call.object, call.source}) {
      const auto series = open.find(object);
      if (series != open.end() && !(isPart && continues(call, series->second, trace)))
        close(open.extract(series).mapped());
    }
    if (isPart) open[call.object].push_back(i);
  }
  for (const auto& [object, series] : open) close(series);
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
      "clEnqueueWriteBufferRect, the like for reads, or an image's row pitch.";
  return proposal;
}

}  // namespace clferry::trace
