#include "ui/widgets/images/render.hpp"

#include <cmath>

namespace clferry {
namespace {

struct Span {
  std::size_t first;
  std::size_t last;
};

Span covered(double centre, double reach, std::uint32_t count) {
  const auto clamped = [count](double at) {
    return static_cast<std::size_t>(std::clamp(at, 0.0, count - 1.0));
  };
  return {clamped(centre - reach), clamped(centre + reach)};
}

double valueOver(const Frame& frame, Span xs, Span ys, std::size_t channel, Sampling sampling) {
  if (sampling == Sampling::average) {
    return (frame.value(xs.first, ys.first, channel) + frame.value(xs.last, ys.first, channel) +
            frame.value(xs.first, ys.last, channel) + frame.value(xs.last, ys.last, channel)) /
           4;
  }
  double largest = -HUGE_VAL;
  for (std::size_t y = ys.first; y <= ys.last; ++y) {
    for (std::size_t x = xs.first; x <= xs.last; ++x) {
      largest = std::max(largest, frame.value(x, y, channel));
    }
  }
  return largest;
}

}  // namespace

Projection::Projection(Size frame, QSizeF view, Viewport viewport)
    : frame_(frame),
      viewport_(viewport),
      scale_(viewport.zoom * std::min(view.width(), view.height()) /
             std::max(frame.width, frame.height)) {
  const auto keptInside = [this](double centre, double viewLength, double frameLength) {
    const double half = std::min(0.5, viewLength / 2 / scale_ / frameLength);
    return std::clamp(centre, half, 1 - half);
  };
  viewport_.centre = {keptInside(viewport.centre.x(), view.width(), frame.width),
                      keptInside(viewport.centre.y(), view.height(), frame.height)};
  origin_ = QPointF(viewport_.centre.x() * frame.width, viewport_.centre.y() * frame.height) -
            QPointF(view.width(), view.height()) / 2 / scale_;
}

std::optional<QPoint> Projection::pixelAt(QPointF inView) const {
  const QPointF at = toFrame(inView);
  if (at.x() < 0 || at.y() < 0 || at.x() >= frame_.width || at.y() >= frame_.height) return {};
  return QPoint(static_cast<int>(at.x()), static_cast<int>(at.y()));
}

QImage renderFrame(const Frame& frame, QSize view, Viewport viewport, Levels levels,
                   Sampling sampling) {
  QImage image(view, QImage::Format_ARGB32_Premultiplied);
  image.fill(Qt::transparent);
  const Size size = frame.size();
  const Projection projection(size, view, viewport);
  const double half = 0.5 / projection.scale();
  const double reach = half <= 0.5 ? 0 : half / (sampling == Sampling::average ? 2 : 1);
  const bool colour = channelCount(frame.shape().pixel) > 1;
  for (int y = 0; y < view.height(); ++y) {
    for (int x = 0; x < view.width(); ++x) {
      const QPointF at = projection.toFrame({x + 0.5, y + 0.5});
      // Any overlap counts, or a frame of one row could fall between two rows of the view.
      if (at.x() + half <= 0 || at.x() - half >= size.width) continue;
      if (at.y() + half <= 0 || at.y() - half >= size.height) continue;
      const auto shade = [&](std::size_t channel) {
        return levels.shade(valueOver(frame, covered(at.x(), reach, size.width),
                                      covered(at.y(), reach, size.height), channel, sampling));
      };
      const int first = shade(0);
      image.setPixel(x, y, colour ? qRgb(first, shade(1), shade(2)) : qRgb(first, first, first));
    }
  }
  return image;
}

}  // namespace clferry
