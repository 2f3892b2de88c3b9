#include "core/base/frames/axes.hpp"

#include <cstring>

namespace clferry {

SwapWalk::SwapWalk(Size source, Axes axes) {
  const Size result = source.transposed(axes);
  const auto from = swapped<std::size_t>({1, source.width, source.slice().pixels()}, axes);
  across_ = {result.width, from[0], 1};
  banded_ = {result.height, from[1], result.width};
  outer_ = {result.depth, from[2], result.slice().pixels()};
  // A band runs along the source's rows.
  if (axes == Axes::xz) std::swap(banded_, outer_);
}

std::size_t SwapWalk::sourceOf(std::size_t to) const {
  const auto along = [to](Axis axis) { return to / axis.to % axis.count * axis.from; };
  return along(across_) + along(banded_) + along(outer_);
}

Frame transposed(const Frame& frame, Axes axes) {
  const SwapWalk swap(frame.size(), axes);
  return {frame.shape().transposed(axes), [&](std::span<std::byte> bytes) {
            withCarrier(frame.shape().pixel, [&]<class Pixel>(Pixel) {
              const auto move = [bytes, source = frame.bytes()](std::size_t from, std::size_t to) {
                std::memcpy(&bytes[to * sizeof(Pixel)], &source[from * sizeof(Pixel)],
                            sizeof(Pixel));
              };
              for (std::size_t part = 0; part < swap.parts(); ++part) swap.walk(part, move);
            });
          }};
}

Frame planeOf(const Frame& volume, Axes plane, std::uint32_t index) {
  if (plane == Axes::xy) return volume.slices(index, 1);
  const Size size = volume.size();
  const Shape shape{{plane == Axes::xz ? size.width : size.height, size.depth},
                    volume.shape().pixel};
  return {shape, [&](std::span<std::byte> bytes) {
            auto to = bytes.begin();
            for (std::size_t top = 0; top < size.rows(); top += size.height) {
              for (std::size_t i = 0; i < shape.size.width; ++i) {
                to = std::ranges::copy(plane == Axes::xz ? volume.pixel(i, top + index)
                                                         : volume.pixel(index, top + i),
                                       to)
                         .out;
              }
            }
          }};
}

}  // namespace clferry
