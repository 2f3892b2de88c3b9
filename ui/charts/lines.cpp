#include "ui/charts/lines.hpp"

#include <QtCharts/QLineSeries>

#include "ui/widgets/appearance.hpp"

namespace clferry {
namespace {

constexpr double leaderLength = 22;

struct LineEnd {
  QPointF point;  ///< In the scene.
  QString label;
  QColor colour;
};

/// The last point on show of each line that has one, highest first.
std::vector<LineEnd> endsOf(const Plot& plot, const std::vector<Line>& lines) {
  const QRectF area = plot.chart->plotArea().adjusted(-1, -1, 1, 1);
  std::vector<LineEnd> ends;
  for (const Line& line : lines) {
    std::optional<QPointF> last;
    for (const QPointF point : line.points) {
      if (const QPointF at = plot.at(point.x(), point.y()); area.contains(at)) last = at;
    }
    if (last) ends.push_back({*last, line.label, caseColour(line.colour)});
  }
  std::ranges::sort(ends, {}, [](const LineEnd& end) { return end.point.y(); });
  return ends;
}

void paintNames(QPainter& painter, const Plot& plot, const std::vector<LineEnd>& highestFirst) {
  const QRectF area = plot.chart->plotArea();
  const double spacing = plot.metrics.height();
  std::vector<double> heights;
  for (const LineEnd& end : highestFirst) {
    const double wanted = end.point.y();
    heights.push_back(heights.empty() ? wanted : std::max(wanted, heights.back() + spacing));
  }
  double lowest = area.bottom() + spacing;
  for (std::size_t i = heights.size(); i-- > 0;) {
    heights[i] = std::min(heights[i], lowest);
    lowest = heights[i] - spacing;
  }
  for (std::size_t i = 0; i < heights.size(); ++i) {
    const LineEnd& end = highestFirst[i];
    const QPointF last = end.point;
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

std::vector<Detail> nearestTip(const Plot& plot, QPointF pointer, const std::vector<Line>& lines,
                               const TipOnPoint& tip) {
  std::optional<std::pair<std::size_t, std::size_t>> nearest;
  double least = 40;
  for (std::size_t line = 0; line < lines.size(); ++line) {
    for (std::size_t index = 0; const QPointF point : lines[line].points) {
      const double distance = QLineF(pointer, plot.at(point.x(), point.y())).length();
      if (distance < least) nearest = {line, index};
      least = std::min(least, distance);
      ++index;
    }
  }
  return nearest ? tip(nearest->first, nearest->second) : std::vector<Detail>();
}

Marks marksOnLines(const Plot& plot, const std::vector<Line>& lines) {
  Marks marks;
  for (const Line& line : lines) {
    auto& row = marks.emplace_back();
    for (const QPointF point : line.points) row.append(plot.at(point.x(), point.y()));
  }
  return marks;
}

}  // namespace

Overlay plotLines(const Plot& plot, const std::vector<Line>& lines, const TipOnPoint& tip) {
  double widest = 0;
  for (const Line& line : lines) {
    auto* series = new QLineSeries;
    series->setPen(
        QPen(caseColour(line.colour), 2, caseLine(line.colour), Qt::FlatCap, Qt::RoundJoin));
    series->replace(line.points);
    plot.add(series);
    widest = std::max(widest, plot.metrics.horizontalAdvance(line.label));
  }
  return {.paint = [=](QPainter& painter) { paintNames(painter, plot, endsOf(plot, lines)); },
          .rightMargin = widest + leaderLength,
          .tip = [=](QPointF at) { return nearestTip(plot, at, lines, tip); },
          .marks = [=] { return marksOnLines(plot, lines); }};
}

}  // namespace clferry
