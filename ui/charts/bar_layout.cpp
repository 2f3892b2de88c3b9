#include "ui/charts/bar_layout.hpp"

#include "ui/widgets/labels.hpp"

namespace clferry {
namespace {

constexpr double headingGap = 0.3;
constexpr double clusterGap = 0.4;

using BarSpan = std::span<const Bar>;

bool sameCluster(const Bar& above, const Bar& bar) {
  return !bar.subject.run.empty() && bar.subject.label == above.subject.label;
}

bool hasSeveralJobs(BarSpan bars) {
  return std::ranges::any_of(bars, [&](const Bar& bar) { return bar.job != bars.front().job; });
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

BarLayout::BarLayout(const ChartData& chart, int headingLines)
    : bars(std::get<Bars>(chart.content)) {
  const bool headed = hasSeveralJobs(bars);
  const bool logarithmic = chart.logarithmic.value_or(false);
  Bars all = bars;
  all.insert(all.end(), chart.beside.begin(), chart.beside.end());
  ownScales = !logarithmic &&
              std::ranges::any_of(all, [&](const Bar& bar) { return bar.kind != all[0].kind; });
  double row = 1;
  for (std::size_t i = 0; i < bars.size(); ++i) {
    if (i > 0 && bars[i].job == bars[i - 1].job) {
      row -= bars[i].subject.run.empty() || continuesCluster(i) ? 1 : 1 + clusterGap;
      rows.push_back(row);
      axes.push_back(axes.back());
      continue;
    }
    if (headed) {
      row -= headingLines + headingGap;
      headings.push_back(
          {row + (headingLines - 1) / 2.0, qtText(bars[i].job), qtText(bars[i].timed)});
    }
    rows.push_back(--row);
    Bars alike;
    std::ranges::copy_if(all, std::back_inserter(alike),
                         [&](const Bar& bar) { return bar.kind == bars[i].kind; });
    axes.push_back(ownScales ? bareAxisUpTo(reachOf(alike).high) : sharedAxisOf(all, logarithmic));
  }
}

bool BarLayout::continuesCluster(std::size_t bar) const {
  return bar > 0 && bar < bars.size() && sameCluster(bars[bar - 1], bars[bar]);
}

}  // namespace clferry
