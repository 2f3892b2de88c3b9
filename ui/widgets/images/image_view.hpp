#pragma once

#include <QWidget>

#include "ui/widgets/images/render.hpp"

namespace clferry {

/// Shows a frame. The wheel or + and - zoom, dragging pans, the arrow keys move a cross, and 0
/// fits.
class ImageView : public QWidget {
  Q_OBJECT

 public:
  explicit ImageView(const QString& objectName);

  /// `placeholder` stands in for an empty frame.
  void setFrame(Frame frame, Sampling sampling, const QString& placeholder = {});
  /// Tints the pixels at which this frame, of the same size, is above zero. It may be empty.
  void setMarks(Frame marks);
  void setLevels(Levels levels);
  void setViewport(Viewport viewport);
  void zoomBy(double factor);
  void fit();

  [[nodiscard]] const Frame& frame() const { return frame_; }

 Q_SIGNALS:
  /// By the user, not by `setViewport`.
  void viewportMoved(clferry::Viewport viewport);
  /// The pixel under the pointer, or under the keyboard's cross.
  void pointedAt(std::optional<QPoint> pixel);

 protected:
  void paintEvent(QPaintEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void leaveEvent(QEvent* event) override;
  void focusOutEvent(QFocusEvent* event) override;

 private:
  [[nodiscard]] Projection projection() const { return {frame_.size(), size(), viewport_}; }
  [[nodiscard]] QPointF middle() const { return QRectF(rect()).center(); }
  void zoomAround(QPointF anchor, double factor);
  void panBy(QPointF viewPixels);
  /// Moves the keyboard's cross, and pans to keep it in view.
  void moveCross(QPoint direction, int steps);
  void paintMarks();
  void paintCross(QPainter& painter) const;

  Frame frame_;
  Frame marks_;
  Sampling sampling_ = Sampling::average;
  QString placeholder_;
  Levels levels_;
  Viewport viewport_;
  QImage rendered_;
  QPointF dragFrom_;
  std::optional<QPoint> cross_;  ///< The frame's pixel that the keyboard points at.
};

}  // namespace clferry
