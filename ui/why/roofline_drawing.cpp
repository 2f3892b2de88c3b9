#include "ui/why/roofline_drawing.hpp"

#include <QPainter>
#include <cmath>

#include <fmt/format.h>

#include "ui/widgets/appearance.hpp"
#include "ui/widgets/labels.hpp"

namespace clferry {
namespace {

constexpr double billion = 1e9;

/// Whole powers of ten around some values.
struct Decades {
  Decades(double least, double most)
      : low(static_cast<int>(std::floor(std::log10(least)))),
        high(static_cast<int>(std::ceil(std::log10(most)))) {}

  [[nodiscard]] double shareOf(double value) const {
    return (std::log10(value) - low) / (high - low);
  }

  int low;
  int high;
};

struct RooflinePlot {
  QRectF area;
  Decades across;
  Decades up;

  [[nodiscard]] QPointF at(double perByte, double perSecond) const {
    return {area.left() + area.width() * across.shareOf(perByte),
            area.bottom() - area.height() * up.shareOf(perSecond / billion)};
  }
};

QString decadeText(int power) {
  return QString::number(std::pow(10, power), 'f', std::max(-power, 0));
}

void paintAxes(QPainter& painter, const RooflinePlot& plot, const QPalette& palette) {
  const qreal line = painter.fontMetrics().height();
  const QRectF& area = plot.area;
  const QColor grid = blend(palette.color(QPalette::Text), palette.color(QPalette::Base), 0.13F);
  const auto mark = [&](QLineF rule, const QRectF& place, int alignment, int power) {
    painter.setPen(grid);
    painter.drawLine(rule);
    painter.setPen(mutedText(palette));
    painter.drawText(place, alignment, decadeText(power));
  };
  for (int power = plot.across.low; power <= plot.across.high; ++power) {
    const qreal x = plot.at(std::pow(10, power), billion).x();
    mark({x, area.top(), x, area.bottom()}, {x - 3 * line, area.bottom() + 2, 6 * line, line},
         Qt::AlignHCenter, power);
  }
  for (int power = plot.up.low; power <= plot.up.high; ++power) {
    const qreal y = plot.at(1, std::pow(10, power) * billion).y();
    mark({area.left(), y, area.right(), y},
         {area.left() - 6 * line - 4, y - line / 2, 6 * line, line}, Qt::AlignRight, power);
  }
  painter.drawText(QRectF(area.left(), area.bottom() + line + 2, area.width(), line),
                   Qt::AlignHCenter, "Operations for each byte");
}

void paintRoof(QPainter& painter, const RooflinePlot& plot, const user::Roofline& roofline,
               const QPalette& palette) {
  const auto onRoof = [&](double perByte) { return plot.at(perByte, roofline.roofAt(perByte)); };
  const QPointF start = onRoof(std::pow(10, plot.across.low));
  const QPointF ridge = onRoof(roofline.ridge());
  const QPointF end = onRoof(std::pow(10, plot.across.high));
  painter.setPen(QPen(palette.color(QPalette::Text), 2));
  painter.drawPolyline(QPolygonF({start, ridge, end}));
  const auto write = [&](QPointF at, qreal angle, qreal share, const std::string& words) {
    const QString text = qtText(words);
    painter.save();
    painter.translate(at);
    painter.rotate(-angle);
    painter.drawText(QPointF(-share * painter.fontMetrics().horizontalAdvance(text), -5), text);
    painter.restore();
  };
  write((start + ridge) / 2, QLineF(start, ridge).angle(), 0.5,
        fmt::format("Memory: {} GB/s", formatNumber(roofline.limits.bytes.perSecond() / billion)));
  write(end, 0, 1, "Arithmetic: " + formatNumber(roofline.limits.operations.perSecond() / billion));
}

/// Their names stand in a row that ends at `corner`, since the points may lie on each other.
void paintPoints(QPainter& painter, const RooflinePlot& plot, const user::Roofline& roofline,
                 QPointF corner) {
  const qreal line = painter.fontMetrics().height();
  for (std::size_t number = 0; const auto& [label, pace] : roofline.points) {
    const QColor colour = caseColour(number++ == 0 ? 0 : 2);
    const QPointF at = plot.at(roofline.operationsPerByte, pace.perSecond());
    painter.setPen(QPen(colour, 1.5));
    if (const auto interval = pace.interval()) {
      const auto within = [&](double value) {
        return std::clamp(plot.at(1, value).y(), plot.area.top(), plot.area.bottom());
      };
      painter.drawLine(QLineF(at.x(), within(interval->low), at.x(), within(interval->high)));
    }
    painter.setBrush(colour);
    painter.drawEllipse(at, line / 4, line / 4);
    const QString name = "● " + qtText(label);
    corner.rx() -= painter.fontMetrics().horizontalAdvance(name);
    painter.drawText(corner, name);
    corner.rx() -= line / 2;
  }
  painter.setBrush(Qt::NoBrush);
}

void paintRoofline(QPainter& painter, const QRectF& area, const user::Roofline& roofline,
                   const QPalette& palette) {
  const auto [left, right] = std::minmax({roofline.operationsPerByte, roofline.ridge()});
  const Decades across(left / 2, right * 2);
  double least = roofline.roofAt(std::pow(10, across.low));
  double most = roofline.limits.operations.perSecond();
  for (const auto& point : roofline.points) {
    least = std::min(least, point.operations.perSecond());
    most = std::max(most, point.operations.perSecond());
  }
  const Decades up(least / billion / 1.2, most / billion * 1.3);
  const QFontMetrics metrics = painter.fontMetrics();
  const qreal line = metrics.height();
  const int margin = std::max(metrics.horizontalAdvance(decadeText(up.low)),
                              metrics.horizontalAdvance(decadeText(up.high)));
  painter.setPen(mutedText(palette));
  painter.drawText(area, Qt::AlignTop, "Billion operations/s");
  const RooflinePlot plot{area.adjusted(margin + 6, 1.7 * line, -line, -2 * line - 2), across, up};
  paintAxes(painter, plot, palette);
  paintRoof(painter, plot, roofline, palette);
  paintPoints(painter, plot, roofline, {area.right(), area.top() + metrics.ascent()});
}

}  // namespace

Drawing rooflineDrawingOf(const user::Why& why) {
  const auto roofline = why.roofline();
  if (!roofline) return {{}, "The roofline needs the counts, and a run with Try rewrites."};
  return {
      fmt::format("Roofline of {} on {}", why.basis.description().name, why.basis.plan.device.name),
      "The limits and times are measured; the operations are simulated.",
      [roofline](QPainter& painter, const QRectF& area, const QPalette& palette) {
        paintRoofline(painter, area, *roofline, palette);
      }};
}

}  // namespace clferry
