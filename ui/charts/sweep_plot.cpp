#include <cmath>
#include <map>

#include <QtCharts/QAreaSeries>
#include <QtCharts/QLineSeries>

#include "ui/appearance.hpp"
#include "ui/charts/axes.hpp"
#include "ui/charts/line_names.hpp"
#include "ui/labels.hpp"

namespace clferry {
namespace {

QPointF positionOf(const RateCurve::Point& point, Rate rate) {
  return {std::log10(point.frameBytes), std::log10(rate.gbPerSecond)};
}

void addBand(const Plot& plot, const RateCurve& curve, QColor colour) {
  QList<QPointF> lows;
  QList<QPointF> highs;
  for (const RateCurve::Point& point : curve.points) {
    const auto interval = point.interval.value_or(Interval<Rate>{point.rate, point.rate});
    lows.append(positionOf(point, interval.low));
    highs.append(positionOf(point, interval.high));
  }
  auto* band = new QAreaSeries;
  band->setLowerSeries(new QLineSeries(band));
  band->setUpperSeries(new QLineSeries(band));
  band->lowerSeries()->replace(lows);
  band->upperSeries()->replace(highs);
  colour.setAlphaF(0.16F);
  band->setBrush(colour);
  band->setPen(QPen(Qt::NoPen));
  plot.add(band);
}

/// Ticks at the sizes that were measured, as far as `width` has room for their labels.
Scale sizeScale(const RateCurves& curves, double width, const QFontMetricsF& metrics) {
  std::map<Bytes, Size> sizes;
  for (const RateCurve& curve : curves) {
    for (const RateCurve::Point& point : curve.points) sizes[point.frameBytes] = point.size;
  }
  Scale scale{{std::log10(sizes.begin()->first) - 0.1, std::log10(sizes.rbegin()->first) + 0.1},
              {}};
  for (const auto& [bytes, size] : sizes) {
    const QString side =
        size.width == size.height ? QString::number(size.width) + "²" : qtText(describe(size));
    const double room =
        metrics.horizontalAdvance(side + " ") / width * (scale.range.high - scale.range.low);
    if (scale.ticks.empty() || std::log10(bytes) - scale.ticks.back().position > room)
      scale.ticks.push_back({std::log10(bytes), side});
  }
  return scale;
}

}  // namespace

Overlay plotSweep(const Plot& plot, const RateCurves& curves) {
  Interval<double> rates{HUGE_VAL, 0};
  std::vector<LineEnd> ends;
  for (const RateCurve& curve : curves) addBand(plot, curve, caseColour(curve.subject.colour));
  for (const RateCurve& curve : curves) {
    QList<QPointF> points;
    for (const RateCurve::Point& point : curve.points) {
      points.append(positionOf(point, point.rate));
      rates = {std::min(rates.low, point.rate.gbPerSecond),
               std::max(rates.high, point.rate.gbPerSecond)};
    }
    const std::size_t index = curve.subject.colour;
    auto* line = new QLineSeries;
    line->setPen(QPen(caseColour(index), 2, caseLine(index), Qt::FlatCap, Qt::RoundJoin));
    line->replace(points);
    plot.add(line);
    std::string label = curve.subject.label;
    if (curve.fit)
      label += " · " + formatRate(curve.fit->peak) + ", " + formatTime(curve.fit->latency);
    ends.push_back({points.back(), qtText(label), caseColour(index)});
  }
  Overlay names = namesAtEnds(plot, ends);
  const double width = std::max(plot.chart->size().width() - names.rightMargin - 80, 100.0);
  setScale(*plot.x, sizeScale(curves, width, plot.metrics), "Frame size in pixels (log scale)");
  setScale(*plot.y, logScale({rates.low / 1.6, rates.high * 1.6}), "Rate (GB/s, log scale)");
  return names;
}

}  // namespace clferry
