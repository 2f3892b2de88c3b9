#include <cmath>
#include <map>

#include <QtCharts/QAreaSeries>
#include <QtCharts/QLineSeries>

#include "ui/charts/lines.hpp"
#include "ui/widgets/appearance.hpp"
#include "ui/widgets/labels.hpp"

namespace clferry {
namespace {

QPointF positionOf(const RateCurve::Point& point, Rate rate, const Scale& y) {
  return {std::log10(point.frameBytes), y.of(rate.gbPerSecond)};
}

void addBand(const Plot& plot, const RateCurve& curve, const Scale& y) {
  QList<QPointF> lows;
  QList<QPointF> highs;
  for (const RateCurve::Point& point : curve.points) {
    const auto interval = point.interval.value_or(Interval<Rate>{point.rate, point.rate});
    lows.append(positionOf(point, interval.low, y));
    highs.append(positionOf(point, interval.high, y));
  }
  auto* band = new QAreaSeries;
  band->setLowerSeries(new QLineSeries(band));
  band->setUpperSeries(new QLineSeries(band));
  band->lowerSeries()->replace(lows);
  band->upperSeries()->replace(highs);
  QColor colour = caseColour(curve.subject.colour);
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
              {},
              Scale::Kind::ownTicks};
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

std::vector<Detail> tipOnRate(const RateCurve& curve, const RateCurve::Point& point) {
  auto tip = tipOn(curve.subject);
  tip.push_back({"Frame", describe(point.size) + ", " + formatBytes(point.frameBytes)});
  tip.push_back({"Rate", formatRate(point.rate)});
  if (const auto& rates = point.interval) {
    tip.push_back({"95% interval", formatRate(rates->low) + " to " + formatRate(rates->high)});
  }
  return tip;
}

}  // namespace

Overlay plotSweep(const Plot& plot, const RateCurves& curves) {
  Interval<double> rates{HUGE_VAL, 0};
  for (const RateCurve& curve : curves) {
    for (const RateCurve::Point& point : curve.points) {
      rates = {std::min(rates.low, point.rate.gbPerSecond),
               std::max(rates.high, point.rate.gbPerSecond)};
    }
  }
  const bool logarithmic = plot.logarithmic.value_or(true);
  const Scale y =
      logarithmic ? logScale({rates.low / 1.6, rates.high * 1.6}) : linearScale({0, rates.high});
  std::vector<Line> lines;
  for (const RateCurve& curve : curves) {
    addBand(plot, curve, y);
    std::string label = seriesName(curve.subject);
    if (curve.fit)
      label += " · " + formatRate(curve.fit->peak) + ", " + formatTime(curve.fit->latency);
    Line& line = lines.emplace_back(Line{{}, qtText(label), curve.subject.colour});
    for (const auto& point : curve.points) line.points.append(positionOf(point, point.rate, y));
  }
  Overlay overlay = plotLines(plot, lines, [curves](std::size_t line, std::size_t index) {
    return tipOnRate(curves[line], curves[line].points[index]);
  });
  const double width = std::max(plot.chart->size().width() - overlay.rightMargin - 80, 100.0);
  plot.setX(sizeScale(curves, width / plot.zoom.width(), plot.metrics),
            "Frame size in pixels (log scale)");
  plot.setY(y, y.title("Rate", "GB/s"));
  overlay.logarithmic = logarithmic;
  return overlay;
}

}  // namespace clferry
