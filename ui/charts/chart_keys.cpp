// The part of ChartView that answers the keyboard.

#include <QKeyEvent>
#include <QTextDocumentFragment>
#include <QToolTip>

#include "ui/charts/chart_view.hpp"
#include "ui/widgets/events.hpp"
#include "ui/widgets/labels.hpp"

namespace clferry {

Marks ChartView::marksOnShow() const {
  Marks marks = overlay_.marks ? overlay_.marks() : Marks();
  const QRectF area = chart()->plotArea().adjusted(-1, -1, 1, 1);
  for (auto& row : marks) row.removeIf([&](QPointF mark) { return !area.contains(mark); });
  marks.removeIf([](const auto& row) { return row.isEmpty(); });
  return marks;
}

std::optional<QPointF> ChartView::markedPoint() const {
  const Marks marks = mark_ ? marksOnShow() : Marks();
  if (!mark_ || marks.isEmpty()) return std::nullopt;
  const auto& row = marks.value(mark_->y(), marks.back());
  return row.value(mark_->x(), row.back());
}

void ChartView::moveMark(QPoint direction) {
  const Marks marks = marksOnShow();
  if (marks.isEmpty()) return;
  const auto within = [](int index, const auto& list) {
    return std::clamp(index, 0, static_cast<int>(list.size()) - 1);
  };
  const QPoint wanted = mark_ ? *mark_ + direction : QPoint();
  const int row = within(wanted.y(), marks);
  mark_ = QPoint(within(wanted.x(), marks[row]), row);
  const QPointF at = marks[row][mark_->x()];
  const QString figures = asUnwrappedText(overlay_.tip(at));
  setAccessibleDescription(QTextDocumentFragment::fromHtml(figures).toPlainText().simplified());
  ensureVisible(QRectF(at, QSizeF()));
  QToolTip::showText(mapToGlobal(mapFromScene(at)), figures, this);
  viewport()->update();
}

void ChartView::dropMark() {
  if (!std::exchange(mark_, std::nullopt)) return;
  QToolTip::hideText();
  setAccessibleDescription({});
  viewport()->update();
}

void ChartView::keyPressEvent(QKeyEvent* event) {
  const QPoint direction = directionOf(event->key());
  if (!direction.isNull() && !event->modifiers().testFlag(Qt::ShiftModifier))
    return moveMark(direction);
  const QPointF anchor = markedPoint().value_or(chart()->plotArea().center());
  if (!direction.isNull()) {
    setZoom(zoom_.translated(QPointF(direction.x(), -direction.y()) * zoom_.width() / 8));
  } else if (const auto factor = zoomOf(event->key())) {
    zoomBy(*factor, anchor);
  } else if (event->key() == Qt::Key_Return && mark_) {
    chooseAt(anchor);
  } else if (event->key() == Qt::Key_0) {
    resetZoom();
  } else if (event->key() == Qt::Key_Escape && mark_) {
    dropMark();
  } else {
    event->ignore();
  }
}

void ChartView::focusOutEvent(QFocusEvent* event) {
  QChartView::focusOutEvent(event);
  dropMark();
}

}  // namespace clferry
