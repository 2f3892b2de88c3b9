#include <QtCharts/QLineSeries>

#include "ui/charts/bar_row.hpp"
#include "ui/widgets/labels.hpp"

namespace clferry {
namespace {

/// The bars with their places. Those of one case in several runs stand close together.
struct BarLayout {
  Bars bars;
  std::vector<double> rows;
  TimeAxis x;
};

bool continuesCluster(const Bars& bars, std::size_t i) {
  return i > 0 && i < bars.size() && !bars[i].subject.run.empty() &&
         bars[i].subject.label == bars[i - 1].subject.label;
}

/// An early interval can be vast. It is cut off, so that it does not squeeze every bar.
Interval<Millis> reachOf(const Bars& bars) {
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

/// A name that would squeeze the bars has its settings on a second line, if the rows have room.
QString rowNameOf(const Plot& plot, const Bars& bars, std::size_t i) {
  QString text = qtText(bars[i].subject.label);
  const QSizeF room = plot.chart->size();
  const bool tall =
      room.height() / plot.metrics.height() > 2.2 * static_cast<double>(bars.size()) + 6;
  const qsizetype comma = text.indexOf(", ");
  if (tall && comma > 0 && plot.metrics.horizontalAdvance(text) > 0.3 * room.width())
    text[comma + 1] = '\n';
  return text;
}

void paintBars(QPainter& painter, const Plot& plot, const BarLayout& layout) {
  std::size_t first = 0;
  for (std::size_t i = 0; i < layout.bars.size(); ++i) {
    const Bar& bar = layout.bars[i];
    if (bar.startsGroup && i > 0) plot.ruleAbove(painter, layout.rows[i]);
    paintBarRow(painter, plot, layout.x, layout.rows[i], bar);
    if (continuesCluster(layout.bars, i + 1)) continue;
    plot.nameRow(painter, (layout.rows[first] + layout.rows[i]) / 2,
                 rowNameOf(plot, layout.bars, i));
    first = i + 1;
  }
}

std::vector<Detail> tipOnBar(const Plot& plot, QPointF at, const BarLayout& layout) {
  const auto row = std::ranges::find_if(layout.rows, [&](double each) {
    return at.y() >= plot.at(0, each + 0.5).y() && at.y() < plot.at(0, each - 0.5).y();
  });
  if (row == layout.rows.end()) return {};
  const Bar& bar = layout.bars[static_cast<std::size_t>(row - layout.rows.begin())];
  const auto range = [](Interval<Millis> times) {
    return formatTime(times.low) + " to " + formatTime(times.high);
  };
  auto tip = tipOn(bar.subject);
  tip.push_back({bar.estimate ? "Median" : "Outcome", bar.text});
  if (bar.estimate && bar.estimate->interval())
    tip.push_back({"95% interval", range(*bar.estimate->interval())});
  if (bar.limit) tip.push_back({"Best copy", formatTime(*bar.limit)});
  if (!bar.spread) return tip;
  const auto nearest = std::ranges::min(bar.spread->runs, {}, [&](const Spread::Member& each) {
    return std::abs(plot.at(layout.x.of(each.median), 0).x() - at.x());
  });
  tip.push_back({"Middle half", range(bar.spread->middleHalf)});
  tip.push_back({nearest.run, formatTime(nearest.median)});
  return tip;
}

Marks marksOnBars(const Plot& plot, const BarLayout& layout) {
  Marks marks;
  for (std::size_t i = 0; i < layout.bars.size(); ++i) {
    const Bar& bar = layout.bars[i];
    const auto at = [&](Millis time) { return plot.within(layout.x.of(time), layout.rows[i]); };
    auto& row = marks.emplace_back();
    const Spread spread = bar.spread.value_or(Spread());
    for (const auto& run : spread.runs) row.append(at(run.median));
    std::ranges::sort(row, {}, &QPointF::x);
    if (row.isEmpty()) row.append(at(bar.estimate ? bar.estimate->median : Millis()));
  }
  return marks;
}

QString keyOf(const Bars& bars) {
  if (std::ranges::any_of(bars, [](const Bar& bar) { return bar.spread.has_value(); })) {
    return "● run   ┃ median   ▒ middle half";
  }
  const bool limits = std::ranges::any_of(
      bars, [](const Bar& bar) { return bar.limit && bar.subject.run.empty(); });
  return limits ? "├─┤ 95% interval    ▲ best copy" : "├─┤ 95% interval";
}

}  // namespace

Overlay plotBars(const Plot& plot, const Bars& bars) {
  const auto [least, most] = reachOf(bars);
  const TimeUnit unit(most);
  const bool logarithmic = plot.logarithmic.value_or(false);
  BarLayout layout{bars,
                   {},
                   {unit, logarithmic ? logScale({unit.of(least) / 2, unit.of(most)})
                                      : scaleUpTo(unit.of(most))}};
  if (std::ranges::none_of(bars, [](const Bar& bar) { return bar.estimate.has_value(); }))
    layout.x = {TimeUnit(Millis(1)), {{0, 1}, {}, Scale::Kind::ownTicks}};
  double widest = 0;
  double widestName = 0;
  double row = 0;
  for (std::size_t i = 0; i < bars.size(); ++i) {
    if (i > 0) row -= bars[i].subject.run.empty() || continuesCluster(bars, i) ? 1 : 1.4;
    layout.rows.push_back(row);
    widestName = std::max(widestName, plot.metrics.size(0, rowNameOf(plot, bars, i)).width());
    widest = std::max(widest, plot.metrics.horizontalAdvance(qtText(bars[i].text)));
  }
  plot.add(new QLineSeries);  // Qt lays axes out only for a series.
  plot.setX(layout.x.scale, layout.x.scale.title("Median wall time", layout.x.unit.name));
  // A few bars keep to the middle, and do not swell to fill the plot.
  const double spare = 0.5 + std::max(0.0, 4 + row) / 2;
  plot.setRows({row - spare, spare});
  return {[layout](QPainter& painter, const Plot& drawn) { paintBars(painter, drawn, layout); },
          widest + barTextGap,
          keyOf(bars),
          widestName + barTextGap,
          [layout](const Plot& drawn, QPointF at) { return tipOnBar(drawn, at, layout); },
          logarithmic,
          [layout](const Plot& drawn) { return marksOnBars(drawn, layout); }};
}

}  // namespace clferry
