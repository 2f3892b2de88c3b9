// Of the steps that go on for the longest, the rarest are taken once in each iteration of the
// outermost loop. One of those is the pivot, and the others are placed around it.

#include "core/trace/loop/loop.hpp"

#include <ranges>
#include <utility>

#include "core/trace/loop/pace.hpp"

namespace clferry::trace {
namespace {

using Counts = std::map<Step, std::size_t>;

/// The steps that are taken equally often.
struct Level {
  std::vector<const Pace*> paces;
  bool sends = false;
  bool launches = false;
  bool fetches = false;
};

/// Builds are left out, since a library's first call may make several, with a step after each.
Millis extentOf(const Pace& pace, const Activity& activity) {
  const Millis time = pace.typical.without(activity.during(Part::building)).length();
  return time * static_cast<double>(pace.calls.size()) / static_cast<double>(pace.inTypical);
}

/// Whether the step goes on through most of another's typical stretches.
bool encloses(const Pace& pace, const Pace& other, const Activity& activity) {
  const Nanos between =
      pace.span.high - pace.span.low - activity.during(Part::building).lengthWithin(pace.span);
  const Nanos margin = between / (std::ssize(pace.calls) - 1);
  return other.typical.lengthWithin({pace.span.low - margin, pace.span.high + margin}) >=
         other.typical.length() / 2;
}

/// The step that goes on for the longest. A library's first call may send its tables by the step
/// that later sends the frames, so a kernel that goes on to the end of that step comes first.
std::size_t leaderOf(std::span<const Pace> paces, std::span<const Millis> extents,
                     const Trace& trace) {
  const auto longest =
      static_cast<std::size_t>(std::ranges::max_element(extents) - extents.begin());
  const std::vector<Place>& calls = paces[longest].calls;
  std::optional<std::size_t> kernel;
  for (std::size_t i = 0; i < paces.size(); ++i) {
    const std::vector<Place>& its = paces[i].calls;
    if (trace.calls[its.front()].runsKernels() && its.front() < calls.back() &&
        its.back() >= calls[calls.size() * 3 / 4] &&
        extents[i] > (kernel ? extents[*kernel] : Millis()))
      kernel = i;
  }
  return kernel.value_or(longest);
}

/// By how often their steps are taken.
std::map<std::size_t, Level> levelsOf(std::span<const Pace> paces, const Activity& activity) {
  if (paces.empty()) return {};
  std::vector<Millis> extents;
  for (const Pace& pace : paces)
    extents.push_back(pace.onIdleThreads ? Millis() : extentOf(pace, activity));
  const std::size_t leader = leaderOf(paces, extents, activity.trace());
  std::map<std::size_t, Level> levels;
  for (std::size_t i = 0; i < paces.size(); ++i) {
    if (extents[i] <= extents[leader] / 4 || !encloses(paces[i], paces[leader], activity)) continue;
    const Call& call = activity.trace().calls[paces[i].calls.front()];
    Level& level = levels[paces[i].calls.size()];
    level.paces.push_back(&paces[i]);
    level.sends = level.sends || call.sends() || call.action == Action::unmap;
    level.launches = level.launches || call.runsKernels();
    level.fetches = level.fetches || call.action == Action::download || call.action == Action::map;
  }
  return levels;
}

const Pace& pivotAmong(const std::map<std::size_t, Level>& levels) {
  // To fetch something or to wait, at every tenth of its whole frames, gives a program no new loop.
  const auto frames = std::ranges::find_if(levels, [](const auto& entry) {
    return entry.second.sends && entry.second.launches && entry.second.fetches;
  });
  auto rarest = levels.begin();
  while (frames != levels.end() && !rarest->second.sends && !rarest->second.launches) ++rarest;
  // The first iteration may leave out a step, or take it twice. So the steps have a vote.
  const auto most = std::max_element(rarest, levels.upper_bound(rarest->first * 3 / 2),
                                     [](const auto& one, const auto& other) {
                                       return one.second.paces.size() < other.second.paces.size();
                                     });
  return *most->second.paces.front();
}

/// Finds where iterations begin and end. The head of one is what its thread does before the pivot,
/// and the tail what it does after.
class Cutter {
 public:
  Cutter(const Trace& trace, const std::vector<Step>& steps, const Pace& pivot)
      : trace_(&trace), steps_(&steps), pivots_(&pivot.calls) {
    for (const Place place : stepsIn(pivots_->front(), pivots_->back())) ++inAll_[steps[place]];
    for (const Place place : stepsIn(0, pivots_->front())) ++head_[steps[place]];
    for (const Place place : stepsIn(pivots_->back() + 1, steps.size())) {
      if (threadOf(place) == threadOf(pivots_->back())) ++tail_[steps[place]];
    }
  }

  /// Whether the loop takes the call's step in most of its iterations.
  [[nodiscard]] bool repeats(Place place) const {
    return countIn(inAll_, place) * 2 >= pivots_->size() - 1;
  }

  [[nodiscard]] std::vector<Place> firsts() const {
    struct Progress {
      Counts sincePivot;
      Place first = nowhere;
    };
    std::map<std::uint32_t, Progress> threads;
    std::vector<Place> found;
    for (const Place place : stepsIn(start(), pivots_->back() + 1)) {
      if (!repeats(place)) continue;
      const auto [entry, isNew] = threads.try_emplace(threadOf(place));
      Progress& thread = entry->second;
      const bool isPivot = (*steps_)[place] == (*steps_)[pivots_->front()];
      const bool pastTail = thread.first == nowhere && countIn(head_, place) > 0 &&
                            ++thread.sincePivot[(*steps_)[place]] > countIn(tail_, place);
      if (isNew || pastTail || isPivot) thread.first = std::min(thread.first, place);
      if (isPivot) found.push_back(std::exchange(thread, {}).first);
    }
    std::ranges::sort(found);
    return found;
  }

 private:
  [[nodiscard]] std::vector<Place> stepsIn(std::size_t first, std::size_t end) const {
    std::vector<Place> places;
    for (auto place = static_cast<Place>(first); place < end; ++place) {
      if ((*steps_)[place] != 0) places.push_back(place);
    }
    return places;
  }
  [[nodiscard]] std::uint32_t threadOf(Place place) const { return trace_->calls[place].thread; }
  [[nodiscard]] std::size_t countIn(const Counts& counts, Place place) const {
    const auto found = counts.find((*steps_)[place]);
    return found == counts.end() ? 0 : found->second;
  }

  /// The first head has no more of a step than an iteration has, apart from its tail.
  [[nodiscard]] Place start() const {
    const std::size_t gaps = pivots_->size() - 1;
    Counts taken;
    Place first = pivots_->front();
    const std::vector<Place> before = stepsIn(0, first);
    for (const Place place : before | std::views::reverse) {
      const std::size_t usual = (countIn(inAll_, place) + gaps / 2) / gaps;
      if (++taken[(*steps_)[place]] + countIn(tail_, place) <= usual) first = place;
    }
    return first;
  }

  const Trace* trace_;
  const std::vector<Step>* steps_;
  const std::vector<Place>* pivots_;
  Counts inAll_;  ///< From the first pivot to the last.
  Counts head_;   ///< Before the first pivot.
  Counts tail_;   ///< After the last, on its thread.
};

}  // namespace

std::optional<Loop> loopOf(const Activity& activity) {
  const Trace& trace = activity.trace();
  const std::vector<Step> steps = stepsOf(trace);
  const std::vector<Pace> paces = pacesOf(activity.index(), steps);
  const auto levels = levelsOf(paces, activity);
  if (levels.empty()) return std::nullopt;
  const Pace& pivot = pivotAmong(levels);
  const Cutter cutter(trace, steps, pivot);
  Loop loop{.iterations = pivot.calls.size(),
            .typical = pivot.typical,
            .iteration = pivot.period(),
            .firsts = cutter.firsts()};
  loop.span = {trace.calls[loop.firsts.front()].start, pivot.span.high};
  for (Place place = loop.firsts.front(); place < steps.size(); ++place) {
    if (steps[place] == 0 || !cutter.repeats(place)) continue;
    const Call& call = trace.calls[place];
    loop.span.high = std::max(loop.span.high, endOfWork(activity.index(), place));
    loop.movesFrames = loop.movesFrames || call.sends() || call.action == Action::download ||
                       call.action == Action::map;
  }
  const Spans work = activity.during(Part::kernels).with(activity.during(Part::moving));
  if (work.lengthWithin(loop.span) < work.length() / 10) return std::nullopt;
  for (const Part part : allOf<Part>()) {
    loop.split[part] = Millis(activity.during(part).within(loop.typical).length()) /
                       static_cast<double>(pivot.inTypical);
  }
  return loop;
}

}  // namespace clferry::trace
