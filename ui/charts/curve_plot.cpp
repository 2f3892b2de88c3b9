#include <cmath>

#include <QtCharts/QLineSeries>

#include "ui/appearance.hpp"
#include "ui/charts/axes.hpp"
#include "ui/charts/line_names.hpp"
#include "ui/labels.hpp"

namespace clferry {

Overlay plotCurves(const Plot& plot, const Curves& curves) {
  Interval<Millis> times{Millis::max(), {}};
  std::size_t most = 10;
  for (const Curve& curve : curves) {
    most = std::max(most, curve.points.back().iterations);
    for (const Curve::Point& point : curve.points) {
      times = {std::min(times.low, point.mean), std::max(times.high, point.mean)};
    }
  }
  const TimeUnit unit(times.high);
  const bool logarithmic = times.high > times.low * 8;

  std::vector<LineEnd> ends;
  for (const Curve& curve : curves) {
    QList<QPointF> points;
    for (const Curve::Point& point : curve.points) {
      const double time = unit.of(point.mean);
      points.append({std::log10(point.iterations), logarithmic ? std::log10(time) : time});
    }
    const std::size_t index = curve.subject.colour;
    auto* series = new QLineSeries;
    series->setPen(QPen(caseColour(index), 2, caseLine(index), Qt::FlatCap, Qt::RoundJoin));
    series->replace(points);
    plot.add(series);
    ends.push_back({points.back(), qtText(curve.subject.label), caseColour(index)});
  }

  setScale(*plot.x, logScale({1, static_cast<double>(most)}), "Iterations (log scale)");
  setScale(*plot.y,
           logarithmic ? logScale({unit.of(times.low) / 1.3, unit.of(times.high) * 1.3})
                       : linearScale({0, unit.of(times.high)}),
           "Mean wall time (" + unit.name + (logarithmic ? ", log scale)" : ")"));
  return namesAtEnds(plot, ends);
}

}  // namespace clferry
