#include <cmath>

#include <QtCharts/QLineSeries>

#include "ui/appearance.hpp"
#include "ui/charts/axes.hpp"
#include "ui/charts/plot.hpp"
#include "ui/labels.hpp"

namespace clferry {
namespace {

constexpr double leaderLength = 22;

struct LineEnd {
  QPointF point;
  QString label;
  QPen pen;
};

/// Names each line at its own height, moved just enough to keep the names apart.
void paintNames(QPainter& painter, const Plot& plot, const std::vector<LineEnd>& highestFirst) {
  const QRectF area = plot.chart->plotArea();
  const double spacing = plot.metrics.height();
  std::vector<double> heights;
  for (const LineEnd& end : highestFirst) {
    const double wanted = plot.at(end.point.x(), end.point.y()).y();
    heights.push_back(heights.empty() ? wanted : std::max(wanted, heights.back() + spacing));
  }
  double lowest = area.bottom() + spacing;
  for (std::size_t i = heights.size(); i-- > 0;) {
    heights[i] = std::min(heights[i], lowest);
    lowest = heights[i] - spacing;
  }
  for (std::size_t i = 0; i < heights.size(); ++i) {
    const LineEnd& end = highestFirst[i];
    const QPointF last = plot.at(end.point.x(), end.point.y());
    const QPointF name(area.right() + leaderLength, heights[i]);
    painter.setPen(QPen(end.pen.color(), 1, Qt::DotLine));
    painter.drawPolyline(QPolygonF({last, {area.right(), last.y()}, name - QPointF(12, 0)}));
    painter.setPen(Qt::NoPen);
    painter.setBrush(end.pen.color());
    painter.drawEllipse(last, 2.5, 2.5);
    painter.drawEllipse(name - QPointF(8, 0), 4, 4);
    painter.setPen(plot.palette.color(QPalette::Text));
    Plot::write(painter, name, end.label);
  }
}

}  // namespace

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
  double widest = 0;
  for (const Curve& curve : curves) {
    QList<QPointF> points;
    for (const Curve::Point& point : curve.points) {
      const double time = unit.of(point.mean);
      points.append({std::log10(point.iterations), logarithmic ? std::log10(time) : time});
    }
    const std::size_t index = curve.subject.caseIndex;
    auto* series = new QLineSeries;
    series->setPen(QPen(caseColour(index), 2, caseLine(index), Qt::FlatCap, Qt::RoundJoin));
    series->replace(points);
    plot.add(series);
    ends.push_back({points.back(), qtText(curve.subject.label), series->pen()});
    widest = std::max(widest, plot.metrics.horizontalAdvance(ends.back().label));
  }
  std::ranges::sort(ends, std::greater{}, [](const LineEnd& end) { return end.point.y(); });

  setScale(*plot.x, logScale({1, static_cast<double>(most)}), "Iterations (log scale)");
  setScale(*plot.y,
           logarithmic ? logScale({unit.of(times.low) / 1.3, unit.of(times.high) * 1.3})
                       : linearScale({0, unit.of(times.high)}),
           "Mean wall time (" + unit.name + (logarithmic ? ", log scale)" : ")"));
  return {[ends](QPainter& painter, const Plot& drawn) { paintNames(painter, drawn, ends); },
          widest + leaderLength};
}

}  // namespace clferry
