#pragma once

#include <QWidget>

#include "core/base/frames/frame.hpp"

class QComboBox;
class QSlider;

namespace clferry {

/// Which plane of a volume is on show. It hides itself for a frame.
class PlanePicker : public QWidget {
  Q_OBJECT

 public:
  /// `name` is "frame" or "result".
  explicit PlanePicker(const QString& name);

  /// The chosen plane of this volume. One of a new size starts in the middle.
  Frame planeOf(const Frame& volume);

  /// ", z = 200", or nothing for a frame.
  [[nodiscard]] QString caption() const;
  /// The index in the volume of a pixel of the plane.
  [[nodiscard]] std::size_t indexOf(QPoint pixel) const;
  [[nodiscard]] const Frame& volume() const { return volume_; }

 Q_SIGNALS:
  void moved();

 private:
  [[nodiscard]] Axes plane() const;
  void goToMiddle();

  QComboBox* plane_;
  QSlider* slice_;
  Frame volume_;
  Size size_;  ///< Of the last volume. It outlasts the wait for a new result.
  Frame shown_;
};

}  // namespace clferry
