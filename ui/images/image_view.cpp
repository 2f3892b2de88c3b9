#include "ui/images/image_view.hpp"

#include <QMouseEvent>
#include <QPainter>
#include <cmath>

#include "ui/appearance.hpp"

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
  frame_ = std::move(frame);
  sampling_ = sampling;
  placeholder_ = placeholder;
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
    }
    painter.drawImage(rect(), rendered_);
  }
  painter.setPen(hasFocus() ? QPen(palette().highlight(), 3) : QPen(palette().mid(), 1));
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
  const double step = std::max(projection().scale(), 16.0);
  switch (event->key()) {
    case Qt::Key_Plus:
    case Qt::Key_Equal: zoomBy(2); break;
    case Qt::Key_Minus: zoomBy(0.5); break;
    case Qt::Key_0: fit(); break;
    case Qt::Key_Left: panBy({-step, 0}); break;
    case Qt::Key_Right: panBy({step, 0}); break;
    case Qt::Key_Up: panBy({0, -step}); break;
    case Qt::Key_Down: panBy({0, step}); break;
    default: return QWidget::keyPressEvent(event);
  }
  Q_EMIT pointedAt(projection().pixelAt(middle()));
}

void ImageView::leaveEvent(QEvent*) { Q_EMIT pointedAt(std::nullopt); }

}  // namespace clferry
