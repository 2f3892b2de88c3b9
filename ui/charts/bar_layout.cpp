#include "ui/charts/bar_layout.hpp"

#include "ui/widgets/labels.hpp"

namespace clferry {
namespace {

constexpr double headingRows = 1.25;
constexpr double clusterGap = 0.4;

using BarSpan = std::span<const Bar>;

bool sameCluster(const Bar& above, const Bar& bar) {
  return !bar.subject.run.empty() && bar.subject.label == above.subject.label;
}

bool hasSeveralJobs(BarSpan bars) {
  return std::ranges::any_of(bars, [&](const Bar& bar) { return bar.job != bars.front().job; });
}

/// How far each bar lies below the one above it, or for the first, below the top.
double stepTo(BarSpan bars, std::size_t i, bool headed) {
  if (headed && (i == 0 || bars[i].job != bars[i - 1].job)) return 1 + headingRows;
  const bool parted = i > 0 && !bars[i].subject.run.empty() && !sameCluster(bars[i - 1], bars[i]);
  return parted ? 1 + clusterGap : 1;
}

/// As many as fit: the chosen bar, then the rest of its job, then the jobs below and above it.
BarSpan barsThatFit(BarSpan all, double room, bool headed) {
  const auto chosen = std::ranges::find_if(all, &Bar::chosen);
  std::size_t first = chosen == all.end() ? 0 : static_cast<std::size_t>(chosen - all.begin());
  std::size_t end = first;
  const auto grow = [&](bool down, bool ownJobOnly) {
    while (down ? end < all.size() : first > 0) {
      std::size_t from = down ? first : first - 1;
      std::size_t to = down ? end + 1 : end;
      // Another job comes whole or not at all.
      const auto joined = [&](std::size_t i) {
        return ownJobOnly ? sameCluster(all[i - 1], all[i]) : all[i - 1].job == all[i].job;
      };
      while (from > 0 && joined(from)) --from;
      while (to < all.size() && joined(to)) ++to;
      const BarSpan wider = all.subspan(from, to - from);
      double rows = 0;
      for (std::size_t i = 0; i < wider.size(); ++i) rows += stepTo(wider, i, headed);
      if (end > first && (rows > room || (ownJobOnly && hasSeveralJobs(wider)))) return;
      std::tie(first, end) = std::pair(from, to);
      if (down && ownJobOnly && first > 0 && all[first - 1].job == all[first].job) return;
    }
  };
  grow(true, true);
  grow(false, true);
  grow(true, false);
  grow(false, false);
  return all.subspan(first, end - first);
}

/// An early interval can be vast. It is cut off, so that it does not squeeze every bar.
Interval<Millis> reachOf(BarSpan bars) {
  Interval<Millis> times{Millis::max(), Millis(1e-6)};
  Millis furthest{};
  const auto take = [&](Millis time) {
    times = {std::min(times.low, time), std::max(times.high, time)};
  };
  for (const Bar& bar : bars) {
    if (!bar.estimate) continue;
    take(bar.estimate->median);
    times.low = std::min(times.low, bar.limit.value_or(times.low));
    for (const auto& member : bar.spread.value_or(Spread()).runs) take(member.median);
    furthest = std::max(furthest, bar.estimate->interval().value_or(Interval<Millis>()).high);
  }
  return {std::min(times.low, times.high), std::clamp(furthest, times.high, times.high * 1.5)};
}

/// It runs from 0 to 1, and has no ticks.
TimeAxis bareAxisUpTo(Millis end) {
  TimeAxis axis{TimeUnit(end), {{0, 1}, {}, Scale::Kind::ownTicks}};
  axis.unit.size = end;
  return axis;
}

TimeAxis sharedAxisOf(BarSpan bars, bool logarithmic) {
  if (std::ranges::none_of(bars, [](const Bar& bar) { return bar.estimate.has_value(); }))
    return bareAxisUpTo(Millis(1));
  const auto [least, most] = reachOf(bars);
  const TimeUnit unit(most);
  return {unit,
          logarithmic ? logScale({unit.of(least) / 2, unit.of(most)}) : scaleUpTo(unit.of(most))};
}

}  // namespace

BarLayout::BarLayout(const Bars& all, double rowsThatFit, bool logarithmic) {
  const bool headed = hasSeveralJobs(all);
  BarSpan shown = barsThatFit(all, rowsThatFit, headed);
  // A line then says how many are left out.
  if (shown.size() < all.size()) shown = barsThatFit(all, rowsThatFit - 1, headed);
  leftOut = all.size() - shown.size();
  bars.assign(shown.begin(), shown.end());
  ownScales = hasSeveralJobs(shown) && !logarithmic;
  double row = 1;
  for (std::size_t i = 0; i < bars.size(); ++i) {
    rows.push_back(row -= stepTo(bars, i, headed));
    if (i > 0 && bars[i].job == bars[i - 1].job) {
      axes.push_back(axes.back());
      continue;
    }
    const auto rest = shown.subspan(i);
    const auto end = std::ranges::find_if(rest, [&](auto& bar) { return bar.job != bars[i].job; });
    axes.push_back(ownScales ? bareAxisUpTo(reachOf({rest.begin(), end}).high)
                             : sharedAxisOf(shown, logarithmic));
    if (!headed) continue;
    headings.push_back({row + 1.05, qtText(bars[i].job), qtText(bars[i].timed),
                        ownScales ? "scale: " + qtText(formatTime(axes.back().unit.size)) : ""});
  }
}

bool BarLayout::continuesCluster(std::size_t bar) const {
  return bar > 0 && bar < bars.size() && sameCluster(bars[bar - 1], bars[bar]);
}

}  // namespace clferry
