#include <QtCharts/QAreaSeries>
#include <QtCharts/QLineSeries>

#include "ui/appearance.hpp"
#include "ui/charts/axes.hpp"
#include "ui/charts/plot.hpp"
#include "ui/labels.hpp"

namespace clferry {
namespace {

/// Each name takes a line of its own, since the marks can fall together.
void paintQuantiles(QPainter& painter, const Plot& plot, const Timing& timing,
                    const TimeUnit& unit) {
  const QRectF area = plot.chart->plotArea();
  double top = area.top();
  for (const auto& [name, time] : {std::pair("median ", timing.estimate.median),
                                   std::pair("p95 ", timing.p95), std::pair("p99 ", timing.p99)}) {
    if (unit.of(time) > plot.x->max()) continue;
    const double x = plot.at(unit.of(time), 0).x();
    painter.setPen(QPen(plot.palette.color(QPalette::Text), 1, Qt::DashLine));
    painter.drawLine(QPointF(x, top), QPointF(x, area.bottom()));
    Plot::write(painter, {x + 5, top + plot.metrics.height() / 2}, name + qtText(formatTime(time)));
    top += plot.metrics.height() * 1.1;
  }
}

}  // namespace

Overlay plotHistogram(const Plot& plot, const Histogram& histogram) {
  const TimeUnit unit(histogram.bins.back().times.high);
  const Interval<double> times{unit.of(histogram.bins.front().times.low),
                               unit.of(histogram.bins.back().times.high)};
  QList<QPointF> outline;
  double tallest = 1;
  for (const Histogram::Bin& bin : histogram.bins) {
    const auto samples = static_cast<double>(bin.samples);
    outline.append({{unit.of(bin.times.low), samples}, {unit.of(bin.times.high), samples}});
    tallest = std::max(tallest, samples);
  }
  auto* series = new QAreaSeries;
  auto* upper = new QLineSeries(series);
  upper->replace(outline);
  series->setUpperSeries(upper);
  series->setBrush(caseColour(histogram.subject.colour));
  series->setPen(QPen(Qt::NoPen));
  plot.add(series);
  setScale(*plot.x, linearScale(times), "Wall time (" + unit.name + ")");
  setScale(*plot.y, linearScale({0, tallest * 1.15}, 1), "Samples");

  QString key;
  if (const auto& tail = histogram.tail) {
    key = qtText("Not shown: " + formatCount(tail->samples) + " of " +
                 formatCount(histogram.timing.samples) + ", up to " + formatTime(tail->times.high));
  }
  return {[timing = histogram.timing, unit](QPainter& painter, const Plot& drawn) {
            paintQuantiles(painter, drawn, timing, unit);
          },
          plot.metrics.horizontalAdvance("p99 0.00 ms"), key};
}

}  // namespace clferry
