#include "ui/widgets/images/image_view.hpp"

#include <QMouseEvent>
#include <QPainter>
#include <cmath>
#include <limits>

#include "ui/widgets/appearance.hpp"
#include "ui/widgets/events.hpp"

namespace clferry {
namespace {

/// In view pixels: how large one frame pixel can be made.
constexpr double largestScale = 48;

}  // namespace

ImageView::ImageView(const QString& objectName) {
  setObjectName(objectName);
  setMouseTracking(true);
  setFocusPolicy(Qt::StrongFocus);
  setCursor(Qt::CrossCursor);
  setMinimumSize(90, 90);
  setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void ImageView::setFrame(Frame frame, Sampling sampling, const QString& placeholder) {
  if (frame.bytes().data() != frame_.bytes().data()) rendered_ = {};
  if (rendered_.isNull()) update();
  if (frame.empty() || frame_.empty() || frame.size() != frame_.size()) cross_.reset();
  frame_ = std::move(frame);
  sampling_ = sampling;
  placeholder_ = placeholder;
}

void ImageView::setMarks(Frame marks) {
  if (marks.bytes().data() == marks_.bytes().data()) return;
  marks_ = std::move(marks);
  rendered_ = {};
  update();
}

void ImageView::paintMarks() {
  if (marks_.empty() || marks_.size() != frame_.size()) return;
  const QImage marked = renderFrame(marks_, rendered_.size(), viewport_,
                                    {0, std::numeric_limits<float>::min()}, Sampling::largest);
  for (int y = 0; y < marked.height(); ++y) {
    for (int x = 0; x < marked.width(); ++x) {
      if (qRed(marked.pixel(x, y)) > 0)
        rendered_.setPixelColor(x, y, blend(Qt::red, rendered_.pixelColor(x, y), 0.45F));
    }
  }
}

void ImageView::setLevels(Levels levels) {
  if (std::exchange(levels_, levels) == levels) return;
  rendered_ = {};
  update();
}

void ImageView::setViewport(Viewport viewport) {
  viewport_ = viewport;
  rendered_ = {};
  update();
}

void ImageView::zoomBy(double factor) { zoomAround(middle(), factor); }

void ImageView::fit() {
  setViewport({});
  Q_EMIT viewportMoved(viewport_);
}

void ImageView::zoomAround(QPointF anchor, double factor) {
  if (frame_.empty()) return;
  const Projection before = projection();
  const double most = std::max(1.0, viewport_.zoom * largestScale / before.scale());
  viewport_ = {std::clamp(viewport_.zoom * factor, 1.0, most), before.viewport().centre};
  const Projection after = projection();
  panBy((before.toFrame(anchor) - after.toFrame(anchor)) * after.scale());
}

void ImageView::panBy(QPointF viewPixels) {
  const QPointF pixels = viewPixels / projection().scale();
  viewport_.centre = projection().viewport().centre +
                     QPointF(pixels.x() / frame_.size().width, pixels.y() / frame_.size().height);
  setViewport(projection().viewport());
  Q_EMIT viewportMoved(viewport_);
}

void ImageView::paintEvent(QPaintEvent*) {
  QPainter painter(this);
  painter.fillRect(rect(), palette().base());
  if (frame_.empty()) {
    painter.setPen(mutedText(palette()));
    painter.drawText(rect().adjusted(8, 8, -8, -8), Qt::AlignCenter | Qt::TextWordWrap,
                     placeholder_);
  } else {
    const QSize pixels = size() * devicePixelRatio();
    if (rendered_.size() != pixels) {
      rendered_ = renderFrame(frame_, pixels, viewport_, levels_, sampling_);
      paintMarks();
    }
    painter.drawImage(rect(), rendered_);
    paintCross(painter);
  }
  painter.setPen(palette().color(QPalette::Mid));
  painter.drawRect(rect().adjusted(0, 0, -1, -1));
}

void ImageView::wheelEvent(QWheelEvent* event) {
  zoomAround(event->position(), std::pow(1.4, event->angleDelta().y() / 120.0));
}

void ImageView::mousePressEvent(QMouseEvent* event) { dragFrom_ = event->position(); }

void ImageView::mouseMoveEvent(QMouseEvent* event) {
  if (frame_.empty()) return;
  if (event->buttons().testFlag(Qt::LeftButton)) {
    panBy(std::exchange(dragFrom_, event->position()) - event->position());
  }
  Q_EMIT pointedAt(projection().pixelAt(event->position()));
}

void ImageView::keyPressEvent(QKeyEvent* event) {
  if (frame_.empty()) return QWidget::keyPressEvent(event);
  const int steps = event->modifiers().testFlag(Qt::ShiftModifier) ? 16 : 1;
  const QPointF anchor = cross_ ? projection().middleOf(*cross_) : middle();
  const QPoint direction = directionOf(event->key());
  if (const auto factor = zoomOf(event->key())) {
    zoomAround(anchor, *factor);
  } else if (event->key() == Qt::Key_0) {
    fit();
  } else if (direction.isNull()) {
    return QWidget::keyPressEvent(event);
  }
  moveCross(direction, steps);
}

void ImageView::moveCross(QPoint direction, int steps) {
  // A step is a pixel of the frame, or one of the view if that is larger.
  const int step = static_cast<int>(std::ceil(1 / projection().scale()));
  const QPoint from = cross_.value_or(projection().pixelAt(middle()).value_or(QPoint()));
  const QPoint to = from + direction * step * steps;
  cross_ = QPoint(std::clamp(to.x(), 0, static_cast<int>(frame_.size().width) - 1),
                  std::clamp(to.y(), 0, static_cast<int>(frame_.size().height) - 1));
  const QPointF at = projection().middleOf(*cross_);
  if (!QRectF(rect()).contains(at)) panBy(at - middle());
  update();
  Q_EMIT pointedAt(cross_);
}

void ImageView::paintCross(QPainter& painter) const {
  if (!cross_) return;
  const QPointF at = projection().middleOf(*cross_);
  painter.setPen(QPen(caseColour(1), 2));
  for (const QPointF arm : {QPointF(1, 0), QPointF(-1, 0), QPointF(0, 1), QPointF(0, -1)})
    painter.drawLine(at + arm * 4, at + arm * 10);
}

void ImageView::focusOutEvent(QFocusEvent* event) {
  QWidget::focusOutEvent(event);
  if (std::exchange(cross_, std::nullopt)) Q_EMIT pointedAt(std::nullopt);
}

void ImageView::leaveEvent(QEvent*) { Q_EMIT pointedAt(std::nullopt); }

}  // namespace clferry
