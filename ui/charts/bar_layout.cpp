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

double rowsOfBars(BarSpan bars, bool headed) {
  double rows = 0;
  for (std::size_t i = 0; i < bars.size(); ++i) rows += stepTo(bars, i, headed);
  return rows;
}

using Joined = bool (*)(const Bar& above, const Bar& bar);

/// `some` of `all`, with the bars around them that may not be parted from them.
BarSpan withJoined(BarSpan all, Interval<std::size_t> some, Joined joined) {
  auto [from, to] = some;
  while (from > 0 && joined(all[from - 1], all[from])) --from;
  while (to < all.size() && joined(all[to - 1], all[to])) ++to;
  return all.subspan(from, to - from);
}

/// `shown` grows within `all`, below and above in turn, for as long as there is room.
BarSpan grown(BarSpan shown, BarSpan all, Joined joined, const std::function<bool(BarSpan)>& fits) {
  for (std::size_t before = 0; std::exchange(before, shown.size()) != shown.size();) {
    for (const bool below : {true, false}) {
      const auto from = static_cast<std::size_t>(shown.data() - all.data());
      const std::size_t to = from + shown.size();
      const Interval<std::size_t> more =
          below ? Interval<std::size_t>{from, std::min(to + 1, all.size())}
                : Interval<std::size_t>{std::max<std::size_t>(from, 1) - 1, to};
      if (const BarSpan wider = withJoined(all, more, joined); fits(wider)) shown = wider;
    }
  }
  return shown;
}

/// As many as fit: the chosen bar, then the rest of its job, and then other jobs, each of them
/// whole.
BarSpan barsThatFit(BarSpan all, double room, bool headed) {
  const auto found = std::ranges::find_if(all, &Bar::chosen);
  const auto chosen = found == all.end() ? 0 : static_cast<std::size_t>(found - all.begin());
  const Joined sameJob = [](const Bar& above, const Bar& bar) { return above.job == bar.job; };
  const auto fits = [&](BarSpan bars) { return rowsOfBars(bars, headed) <= room; };
  const BarSpan job = withJoined(all, {chosen, chosen + 1}, sameJob);
  if (fits(job)) return grown(job, all, sameJob, fits);
  const auto place = static_cast<std::size_t>(&all[chosen] - job.data());
  return grown(withJoined(job, {place, place + 1}, sameCluster), job, sameCluster, fits);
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
  ownScales = !logarithmic && std::ranges::any_of(bars, [&](const Bar& bar) {
    return bar.kind != bars.front().kind;
  });
  double row = 1;
  for (std::size_t i = 0; i < bars.size(); ++i) {
    rows.push_back(row -= stepTo(bars, i, headed));
    if (i > 0 && bars[i].job == bars[i - 1].job) {
      axes.push_back(axes.back());
      continue;
    }
    Bars alike;
    std::ranges::copy_if(bars, std::back_inserter(alike),
                         [&](const Bar& bar) { return bar.kind == bars[i].kind; });
    axes.push_back(ownScales ? bareAxisUpTo(reachOf(alike).high)
                             : sharedAxisOf(shown, logarithmic));
    if (!headed) continue;
    headings.push_back(
        {row + 1.05, qtText(bars[i].job), qtText(bars[i].timed),
         ownScales ? "separate scale, to " + qtText(formatTime(axes.back().unit.size)) : ""});
  }
}

bool BarLayout::continuesCluster(std::size_t bar) const {
  return bar > 0 && bar < bars.size() && sameCluster(bars[bar - 1], bars[bar]);
}

}  // namespace clferry
