#pragma once

#include <QImage>
#include <QPointF>
#include <optional>

#include "core/base/frames/levels.hpp"

namespace clferry {

/// The part of a frame that is on show.
struct Viewport {
  double zoom = 1;           ///< 1 fits the frame, and its transpose too.
  QPointF centre{0.5, 0.5};  ///< As fractions of the frame's width and height.

  [[nodiscard]] Viewport transposed() const { return {zoom, centre.transposed()}; }
};

/// Between a view's pixels and a frame's.
class Projection {
 public:
  Projection(Size frame, QSizeF view, Viewport viewport);

  /// View pixels for each frame pixel.
  [[nodiscard]] double scale() const { return scale_; }
  [[nodiscard]] QPointF toFrame(QPointF inView) const { return origin_ + inView / scale_; }
  [[nodiscard]] QPointF middleOf(QPoint pixel) const {
    return (pixel + QPointF(0.5, 0.5) - origin_) * scale_;
  }
  [[nodiscard]] std::optional<QPoint> pixelAt(QPointF inView) const;
  /// The viewport that is really shown: a frame never leaves a gap that it could fill.
  [[nodiscard]] Viewport viewport() const { return viewport_; }

 private:
  Size frame_;
  Viewport viewport_;
  double scale_;
  QPointF origin_;
};

/// What stands for the many frame pixels under one view pixel.
enum class Sampling : std::uint8_t {
  average,
  largest,  ///< Reads them all, so that a single wrong pixel still shows.
};

/// Transparent where the frame does not reach.
QImage renderFrame(const Frame& frame, QSize view, Viewport viewport, Levels levels,
                   Sampling sampling);

}  // namespace clferry
