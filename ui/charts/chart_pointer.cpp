// The part of ChartView that answers the pointer.

#include <QWheelEvent>
#include <cmath>

#include "ui/charts/chart_view.hpp"

namespace clferry {

/// In fractions of the whole axes.
QPointF ChartView::fractionAt(QPointF point) const {
  const QRectF area = chart()->plotArea();
  return zoom_.topLeft() + QPointF((point.x() - area.left()) / area.width() * zoom_.width(),
                                   (area.bottom() - point.y()) / area.height() * zoom_.height());
}

void ChartView::setZoom(QRectF zoom) {
  zoom.moveTo(std::clamp(zoom.x(), 0.0, 1 - zoom.width()),
              std::clamp(zoom.y(), 0.0, 1 - zoom.height()));
  if (std::exchange(zoom_, zoom) == zoom) return;
  dropMark();
  redraw();
}

void ChartView::resetZoom() { setZoom({0, 0, 1, 1}); }

void ChartView::zoomBy(double factor, QPointF anchor) {
  if (!overlay_.paint || chart()->plotArea().isEmpty()) return;
  const double side = std::clamp(zoom_.width() / factor, 1e-3, 1.0);
  const QPointF fixed = fractionAt(anchor);
  setZoom({fixed - (fixed - zoom_.topLeft()) * side / zoom_.width(), QSizeF(side, side)});
}

void ChartView::chooseAt(QPointF point) const {
  const auto found = choose_ && overlay_.caseAt ? overlay_.caseAt(point) : std::nullopt;
  if (found) choose_(*found);
}

bool ChartView::viewportEvent(QEvent* event) {
  if (const auto* wheel = dynamic_cast<QWheelEvent*>(event); wheel != nullptr && !scrolls()) {
    zoomBy(std::pow(1.3, wheel->angleDelta().y() / 120.0), wheel->position());
    return true;
  }
  if (const auto* mouse = dynamic_cast<QMouseEvent*>(event);
      mouse != nullptr && mouse->buttons().testFlag(Qt::LeftButton)) {
    const QPointF from = std::exchange(dragFrom_, mouse->position());
    if (event->type() == QEvent::MouseButtonPress) chooseAt(mapToScene(mouse->pos()));
    if (event->type() == QEvent::MouseButtonDblClick) resetZoom();
    if (event->type() == QEvent::MouseMove && zoom_.width() < 1) {
      setZoom(zoom_.translated(fractionAt(from) - fractionAt(dragFrom_)));
    }
    return true;
  }
  return QChartView::viewportEvent(event);
}

}  // namespace clferry
