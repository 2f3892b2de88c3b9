#include "ui/charts/line_names.hpp"

namespace clferry {
namespace {

constexpr double leaderLength = 22;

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
    painter.setPen(QPen(end.colour, 1, Qt::DotLine));
    painter.drawPolyline(QPolygonF({last, {area.right(), last.y()}, name - QPointF(12, 0)}));
    painter.setPen(Qt::NoPen);
    painter.setBrush(end.colour);
    painter.drawEllipse(last, 2.5, 2.5);
    painter.drawEllipse(name - QPointF(8, 0), 4, 4);
    painter.setPen(plot.palette.color(QPalette::Text));
    Plot::write(painter, name, end.label);
  }
}

}  // namespace

Overlay namesAtEnds(const Plot& plot, std::vector<LineEnd> ends) {
  std::ranges::sort(ends, std::greater{}, [](const LineEnd& end) { return end.point.y(); });
  double widest = 0;
  for (const LineEnd& end : ends)
    widest = std::max(widest, plot.metrics.horizontalAdvance(end.label));
  return {[ends](QPainter& painter, const Plot& drawn) { paintNames(painter, drawn, ends); },
          widest + leaderLength};
}

}  // namespace clferry
