#include "ui/program/timeline/lanes.hpp"

#include <algorithm>
#include <iterator>

namespace clferry {
namespace {

constexpr std::size_t mostLanesOfOne = 8;

Activity activityOf(trace::Action action) {
  using enum trace::Action;
  switch (action) {
    case build: return Activity::building;
    case allocate:
    case release: return Activity::allocating;
    case upload:
    case download:
    case map:
    case unmap:
    case copy: return Activity::moving;
    case launch: return Activity::kernel;
    case wait: return Activity::waiting;
    case setUp:
    case other: break;
  }
  return Activity::other;
}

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
  whole_.at(static_cast<std::size_t>(stretch.activity)) += stretch.end - stretch.start;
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
    sums.at(static_cast<std::size_t>(each.activity)) += std::min(each.end, time) - each.start;
  }
  return sums;
}

CallLane::Load CallLane::loadIn(Interval<Nanos> period) const {
  Sums sums = sumsUpTo(period.high);
  std::ranges::transform(sums, sumsUpTo(period.low), sums.begin(), std::minus());
  Load load{static_cast<Activity>(std::ranges::max_element(sums) - sums.begin())};
  for (const Nanos time : sums) load.busy += time;
  return load;
}

std::vector<CallLane> lanesOf(const trace::Trace& trace) {
  std::vector<std::vector<CallLane>> owners(trace.threads.size() + trace.queues.size());
  std::vector<Stretch> commands;
  for (std::uint32_t index = 0; index < trace.calls.size(); ++index) {
    const trace::Call& call = trace.calls[index];
    const Activity activity = activityOf(call.action);
    place({call.start, call.end, index, activity}, owners.at(call.thread),
          trace.threads.at(call.thread));
    if (call.command) commands.push_back({call.command->low, call.command->high, index, activity});
  }
  if (!std::ranges::is_sorted(commands, {}, &Stretch::start))
    std::ranges::sort(commands, {}, &Stretch::start);
  for (const Stretch& command : commands) {
    const std::size_t queue = trace.calls[command.call].queue;
    place(command, owners.at(trace.threads.size() + queue), trace.queues.at(queue));
  }
  std::vector<CallLane> lanes;
  for (auto& owned : owners) std::ranges::move(owned, std::back_inserter(lanes));
  return lanes;
}

}  // namespace clferry
