#include <ranges>

#include <QtCharts/QBarSet>
#include <QtCharts/QHorizontalStackedBarSeries>

#include "ui/appearance.hpp"
#include "ui/charts/axes.hpp"
#include "ui/charts/plot.hpp"
#include "ui/labels.hpp"

namespace clferry {
namespace {

constexpr double barHeight = 0.62;
constexpr double textGap = 7;

/// An early interval can be vast. It is cut off, so that it does not squeeze every bar.
Millis axisEnd(const Bars& bars) {
  Millis longest{1e-6};
  Millis furthest{};
  for (const Bar& bar : bars) {
    if (!bar.estimate) continue;
    longest = std::max(longest, bar.estimate->median);
    if (const auto interval = bar.estimate->interval())
      furthest = std::max(furthest, interval->high);
  }
  return std::clamp(furthest, longest, longest * 1.5);
}

/// Paints the interval, the limit and the text of one bar.
void paintMarks(QPainter& painter, const Plot& plot, const Bar& bar, double row,
                const TimeUnit& unit) {
  const auto at = [&](Millis time) { return plot.at(std::min(unit.of(time), plot.x->max()), row); };
  const double half = (plot.at(0, 0).y() - plot.at(0, barHeight).y()) / 2;
  const QColor ink = plot.palette.color(QPalette::Text);
  QPointF end = at(bar.estimate ? bar.estimate->median : Millis{});
  if (bar.startsGroup) plot.ruleAbove(painter, row);
  plot.nameRow(painter, row, qtText(bar.subject.label));
  painter.setPen(QPen(ink, 1.2));
  if (const auto interval = bar.estimate ? bar.estimate->interval() : std::nullopt) {
    const QPointF start = at(interval->low);
    const QPointF cap(0, std::min(half / 2, 5.0));
    end = at(interval->high);
    painter.drawLine(start, end);
    painter.drawLine(start - cap, start + cap);
    if (unit.of(interval->high) <= plot.x->max()) painter.drawLine(end - cap, end + cap);
  }
  if (bar.limit) {
    const QPointF tip = at(*bar.limit) + QPointF(0, half - 3);
    painter.setPen(QPen(plot.palette.color(QPalette::Base), 0.8));
    painter.setBrush(ink);
    painter.drawPolygon(QPolygonF({tip, tip + QPointF(-4.5, 7), tip + QPointF(4.5, 7)}));
    end.setX(std::max(end.x(), tip.x()));
  }
  painter.setPen(bar.estimate ? ink : mutedText(plot.palette));
  Plot::write(painter, end + QPointF(textGap, 0), qtText(bar.text));
}

}  // namespace

Overlay plotBars(const Plot& plot, const Bars& bars) {
  const Millis end = axisEnd(bars);
  const TimeUnit unit(end);
  // A few bars keep to the middle, and do not swell to fill the plot.
  const auto count = static_cast<double>(bars.size());
  const double spare = std::max(0.0, 5 - count) / 2;
  const Scale rows{{-0.5 - spare, count - 0.5 + spare}, {}};
  auto* series = new QHorizontalStackedBarSeries;
  series->setBarWidth(barHeight);
  double widest = 0;
  double widestName = 0;
  for (const Bar& bar : std::views::reverse(bars)) {
    // Qt colours by set, so each bar is a set that is zero in the other rows.
    QList<qreal> values(series->count(), 0);
    values.append(bar.estimate ? unit.of(bar.estimate->median) : 0);
    auto* set = new QBarSet(asRichText(bar.subject.label));
    set->append(values);
    set->setBrush(caseColour(bar.subject.colour));
    set->setPen(Qt::NoPen);
    series->append(set);
    widestName = std::max(widestName, plot.metrics.horizontalAdvance(qtText(bar.subject.label)));
    widest = std::max(widest, plot.metrics.horizontalAdvance(qtText(bar.text)));
  }
  plot.add(series);
  const bool limits =
      std::ranges::any_of(bars, [](const Bar& bar) { return bar.limit.has_value(); });
  setScale(*plot.x, scaleUpTo(unit.of(end)), "Median wall time (" + unit.name + ")");
  setScale(*plot.y, rows, {});
  plot.y->setGridLineVisible(false);

  return {[bars, unit](QPainter& painter, const Plot& drawn) {
            for (std::size_t i = 0; i < bars.size(); ++i) {
              paintMarks(painter, drawn, bars[i], static_cast<double>(bars.size() - 1 - i), unit);
            }
          },
          widest + textGap, limits ? "├─┤ 95% interval    ▲ best copy" : "├─┤ 95% interval",
          widestName + textGap};
}

}  // namespace clferry
