// What the pointer and the keys do in the timeline.

#include <QKeyEvent>
#include <QScrollBar>

#include "ui/program/timeline/timeline_view.hpp"
#include "ui/widgets/events.hpp"

namespace clferry {

std::optional<TimelineView::Spot> TimelineView::spotAt(QPoint point) const {
  if (!shown_) return std::nullopt;
  const TimelinePicture timeline = picture();
  const auto first = static_cast<std::size_t>(verticalScrollBar()->value());
  const std::size_t end =
      std::min(shown_->lanes.size(), first + timeline.lanesIn(viewport()->height()));
  for (std::size_t lane = first; lane < end; ++lane) {
    if (const auto index = timeline.stripOf(lane).stretchAt(point, shown_->lanes[lane]))
      return Spot{lane, *index};
  }
  return std::nullopt;
}

void TimelineView::wheelEvent(QWheelEvent* event) {
  const QPoint turn = event->angleDelta();
  if (!shown_ || std::abs(turn.x()) > std::abs(turn.y()))
    return QAbstractScrollArea::wheelEvent(event);
  const Nanos time = picture().timeAt(qRound(event->position().x()));
  zoomOn(std::clamp(time, period_.low, period_.high), std::pow(1.5, turn.y() / 120.0));
}

void TimelineView::mousePressEvent(QMouseEvent* event) {
  if (!shown_) return;
  held_ = picture().timeAt(event->pos().x());
  if (const auto spot = spotAt(event->pos())) choose(spot);
}

void TimelineView::mouseMoveEvent(QMouseEvent* event) {
  if (!shown_ || event->buttons() == Qt::NoButton) return;
  const Nanos shift = held_ - picture().timeAt(event->pos().x());
  setPeriod({period_.low + shift, period_.high + shift});
}

void TimelineView::mouseDoubleClickEvent(QMouseEvent* event) {
  spotAt(event->pos()) ? zoomOnChosen() : showWholeRun();
}

void TimelineView::step(int stretches, int lanes) {
  if (!shown_ || shown_->lanes.empty()) return;
  if (!chosen_) return choose(Spot{0, shown_->lanes.front().nearest(period_.low)});
  const auto moved = [](std::size_t place, int by, std::size_t count) {
    return static_cast<std::size_t>(std::clamp<std::ptrdiff_t>(
        static_cast<std::ptrdiff_t>(place) + by, 0, static_cast<std::ptrdiff_t>(count) - 1));
  };
  const std::size_t lane = moved(chosen_->lane, lanes, shown_->lanes.size());
  const Lane& calls = shown_->lanes[lane];
  choose(Spot{lane, lane == chosen_->lane
                        ? moved(chosen_->stretch, stretches, calls.stretches().size())
                        : calls.nearest(stretchAt(*chosen_).start)});
}

void TimelineView::keyPressEvent(QKeyEvent* event) {
  if (const QPoint way = directionOf(event->key()); !way.isNull()) return step(way.x(), way.y());
  if (const auto factor = zoomOf(event->key())) return zoom(*factor);
  switch (event->key()) {
    case Qt::Key_Home: return showWholeRun();
    case Qt::Key_Return:
    case Qt::Key_Enter: return zoomOnChosen();
    default: QAbstractScrollArea::keyPressEvent(event);
  }
}

}  // namespace clferry
