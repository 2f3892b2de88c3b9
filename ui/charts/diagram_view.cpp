#include "ui/charts/diagram_view.hpp"

#include <QPainter>

#include "ui/widgets/appearance.hpp"
#include "ui/widgets/labels.hpp"

namespace clferry {
namespace {

constexpr qreal boxMargin = 8;

// In lines of text.
constexpr qreal titleLines = 1.5;
constexpr qreal tripLines = 1.7;
constexpr qreal turnLines = 0.7;

/// Whether the bytes turn round at this stop. They then go on a little lower.
bool turnsAt(const Diagram::Trip& trip, std::size_t stop) {
  const auto& stops = trip.stops;
  return stop > 0 && stop + 1 < stops.size() &&
         (stops[stop - 1] < stops[stop]) != (stops[stop] < stops[stop + 1]);
}

}  // namespace

DiagramView::DiagramView() {
  setObjectName("diagram");
  setAccessibleName("Where the bytes go");
  setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
}

void DiagramView::setDiagram(Diagram diagram) {
  diagram_ = std::move(diagram);
  QStringList routes;
  for (const Diagram::Trip& trip : diagram_.trips) routes.append(qtText(describe(trip, diagram_)));
  setAccessibleDescription(routes.join(". "));
  updateGeometry();
  update();
}

QString DiagramView::nameOf(std::size_t place) const {
  return qtText(diagram_.places[place]) + (diagram_.allocated.contains(place) ? ", new" : "");
}

qreal DiagramView::boxHeight() const {
  for (std::size_t place = 0; place < diagram_.places.size(); ++place) {
    if (fontMetrics().horizontalAdvance(nameOf(place)) >= columnWidth() - 2 * boxMargin)
      return 2.4 * unit();
  }
  return 1.6 * unit();
}

qreal DiagramView::headHeight() const { return (titleLines + 0.2) * unit() + boxHeight(); }

qreal DiagramView::labelWidth() const {
  int widest = 0;
  for (const Diagram::Trip& trip : diagram_.trips) {
    widest = std::max(widest, fontMetrics().horizontalAdvance(qtText(trip.label)));
  }
  return std::min(widest + unit(), width() / 3.0);
}

qreal DiagramView::columnWidth() const {
  return (width() - labelWidth()) / static_cast<qreal>(diagram_.places.size());
}

qreal DiagramView::centreOf(std::size_t place) const {
  return labelWidth() + (static_cast<qreal>(place) + 0.5) * columnWidth();
}

qreal DiagramView::heightOf(const Diagram::Trip& trip) const {
  qreal lines = tripLines;
  for (std::size_t stop = 0; stop < trip.stops.size(); ++stop)
    lines += turnsAt(trip, stop) ? turnLines : 0;
  return lines * unit();
}

QSize DiagramView::minimumSizeHint() const {
  if (diagram_.trips.empty()) return {0, 0};
  qreal height = headHeight() + 0.3 * unit();
  for (const Diagram::Trip& trip : diagram_.trips) height += heightOf(trip);
  return {qRound(20 * unit()), qRound(height)};
}

void DiagramView::paintSide(QPainter& painter, const QString& title, std::size_t first,
                            std::size_t end) const {
  if (first == end) return;
  const QColor ink = palette().color(QPalette::Text);
  const QColor ground = palette().color(QPalette::Base);
  const qreal half = columnWidth() / 2;
  const QRectF side(QPointF(centreOf(first) - half + 4, 0),
                    QPointF(centreOf(end - 1) + half - 4, height()));
  painter.setPen(Qt::NoPen);
  painter.setBrush(blend(ink, ground, 0.07F));
  painter.drawRoundedRect(side, 6, 6);
  painter.setPen(mutedText(palette()));
  painter.drawText(QRectF(side.left(), 0, side.width(), titleLines * unit()), Qt::AlignCenter,
                   title);
  for (std::size_t place = first; place < end; ++place) {
    const QRectF box(centreOf(place) - half + boxMargin, titleLines * unit(),
                     2 * (half - boxMargin), boxHeight());
    painter.setPen(blend(ink, ground, 0.3F));
    painter.setBrush(ground);
    painter.drawLine(QPointF(centreOf(place), box.bottom()),
                     QPointF(centreOf(place), height() - 6));
    const bool made = diagram_.allocated.contains(place);
    if (made) painter.setPen(QPen(alarmText(palette()), 1.5, Qt::DashLine));
    painter.drawRoundedRect(box, 4, 4);
    painter.setPen(made ? alarmText(palette()) : ink);
    painter.drawText(box, Qt::AlignCenter | Qt::TextWordWrap, nameOf(place));
  }
}

void DiagramView::paintTrip(QPainter& painter, const Diagram::Trip& trip, qreal top) const {
  painter.setPen(palette().color(QPalette::Text));
  painter.drawText(
      QRectF(0, top, labelWidth(), tripLines * unit()), Qt::AlignVCenter,
      fontMetrics().elidedText(qtText(trip.label), Qt::ElideRight, qRound(labelWidth())));
  const QColor colour = accentText(palette());
  const qreal head = unit() / 4;
  painter.setPen(QPen(colour, unit() / 9));
  painter.setBrush(colour);
  QPointF at(centreOf(trip.stops.front()), top + tripLines * unit() / 2);
  painter.drawEllipse(at, head * 0.8, head * 0.8);
  QList<QPointF> news;
  for (std::size_t stop = 1; stop < trip.stops.size(); ++stop) {
    const QPointF next(centreOf(trip.stops[stop]), at.y());
    const qreal back = next.x() > at.x() ? -2 * head : 2 * head;
    painter.drawLine(at, next);
    painter.drawPolygon(QPolygonF{next, next + QPointF(back, -head), next + QPointF(back, head)});
    at = next + QPointF(0, turnsAt(trip, stop) ? turnLines * unit() : 0);
    painter.drawLine(next, at);
    if (trip.allocates.contains(stop)) news.append(next);
  }
  const qreal tag = fontMetrics().horizontalAdvance(" new ");
  for (const QPointF place : news) {
    const QRectF box(place + QPointF(head, -unit() / 2), QSizeF(tag, unit()));
    painter.setPen(QPen(alarmText(palette()), 1.5, Qt::DashLine));
    painter.setBrush(palette().base());
    painter.drawRoundedRect(box, 4, 4);
    painter.drawText(box, Qt::AlignCenter, "new");
  }
}

// A narrow view needs two lines for its names.
void DiagramView::resizeEvent(QResizeEvent*) { updateGeometry(); }

void DiagramView::paintEvent(QPaintEvent*) {
  if (diagram_.trips.empty()) return;
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  paintSide(painter, "Host", 0, diagram_.hostPlaces);
  paintSide(painter, "Device", diagram_.hostPlaces, diagram_.places.size());
  qreal top = headHeight();
  for (const Diagram::Trip& trip : diagram_.trips) {
    paintTrip(painter, trip, top);
    top += heightOf(trip);
  }
}

}  // namespace clferry
