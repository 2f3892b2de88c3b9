#include "ui/program/timeline/lanes.hpp"

#include <algorithm>
#include <iterator>

namespace clferry {
namespace {

constexpr std::size_t mostLanesOfOne = 8;

/// Commands overlap on an out-of-order queue, and calls do within a callback.
void place(const Stretch& stretch, std::vector<CallLane>& lanes, const std::string& title) {
  auto free = std::ranges::find_if(
      lanes, [&](const CallLane& lane) { return lane.end() <= stretch.start + Nanos(1); });
  if (free == lanes.end() && lanes.size() == mostLanesOfOne)
    free = std::ranges::min_element(lanes, {}, &CallLane::end);
  (free == lanes.end() ? lanes.emplace_back(lanes.empty() ? title : "") : *free).append(stretch);
}

}  // namespace

void CallLane::append(Stretch stretch) {
  stretch.start = std::max(stretch.start, end());
  stretch.end = std::max(stretch.end, stretch.start + Nanos(1));
  stretches_.push_back(stretch);
  whole_.at(static_cast<std::size_t>(stretch.part)) += stretch.end - stretch.start;
  if (stretches_.size() % stride == 0) sums_.push_back(whole_);
}

std::size_t CallLane::firstEndingAfter(Nanos time) const {
  return static_cast<std::size_t>(std::ranges::upper_bound(stretches_, time, {}, &Stretch::end) -
                                  stretches_.begin());
}

std::size_t CallLane::nearest(Nanos time) const {
  const std::size_t next = firstEndingAfter(time);
  if (next == 0) return 0;
  const bool earlier =
      next == stretches_.size() || time - stretches_[next - 1].end < stretches_[next].start - time;
  return earlier ? next - 1 : next;
}

CallLane::Sums CallLane::sumsUpTo(Nanos time) const {
  const std::size_t block = firstEndingAfter(time) / stride;
  Sums sums = sums_[block];
  for (const Stretch& each : stretches().subspan(block * stride)) {
    if (each.start >= time) break;
    sums.at(static_cast<std::size_t>(each.part)) += std::min(each.end, time) - each.start;
  }
  return sums;
}

CallLane::Load CallLane::loadIn(Interval<Nanos> period) const {
  Sums sums = sumsUpTo(period.high);
  std::ranges::transform(sums, sumsUpTo(period.low), sums.begin(), std::minus());
  const auto* most = std::ranges::max_element(sums);
  Load load{static_cast<trace::Part>(most - sums.data()), *most, period.high - period.low};
  for (const Nanos time : sums) load.free -= time;
  return load;
}

std::vector<CallLane> lanesOf(const trace::Activity& activity) {
  const trace::Trace& trace = activity.trace();
  std::vector<std::vector<CallLane>> owners(trace.threads.size() + trace.queues.size());
  std::vector<Stretch> commands;
  std::vector<trace::Piece> pieces;
  std::vector<std::optional<bool>> ofDriver(owners.size());  // A thread that begins in a callback.
  for (std::uint32_t index = 0; index < trace.calls.size(); ++index) {
    const trace::Call& call = trace.calls[index];
    if (!ofDriver.at(call.thread))
      ofDriver.at(call.thread) = call.action == trace::Action::callback;
    // A callback would push the calls within it into another lane.
    if (call.action == trace::Action::callback) continue;
    activity.explain(index, pieces);
    if (pieces.empty()) pieces.push_back({{call.start, call.end}, partOf(call)});
    for (auto first = pieces.begin(); first != pieces.end();) {
      const auto end = std::find_if(first, pieces.end(), [&](const trace::Piece& piece) {
        return piece.part != first->part;
      });
      place({first->span.low, std::prev(end)->span.high, index, first->part},
            owners.at(call.thread), trace.threads.at(call.thread));
      first = end;
    }
    if (const trace::Command& command = activity.index().commandOf(index); command.timed()) {
      commands.push_back({command.span.low, command.span.high, index, partOf(call),
                          command.timing == trace::Command::Timing::estimated});
    }
  }
  if (!std::ranges::is_sorted(commands, {}, &Stretch::start))
    std::ranges::sort(commands, {}, &Stretch::start);
  for (const Stretch& command : commands) {
    const std::size_t queue = trace.calls[command.call].queue;
    place(command, owners.at(trace.threads.size() + queue), trace.queues.at(queue).name);
  }
  std::vector<CallLane> lanes;
  for (const bool last : {false, true}) {
    for (std::size_t owner = 0; owner < owners.size(); ++owner) {
      if (ofDriver[owner].value_or(false) == last)
        std::ranges::move(owners[owner], std::back_inserter(lanes));
    }
  }
  return lanes;
}

}  // namespace clferry
