#pragma once

#include "core/base/frames/frame.hpp"
#include "core/base/numbers.hpp"

// Where the pixels go when two axes are swapped, and the planes of a volume.
namespace clferry {

/// Visits every pixel of a volume and its place after a swap, in an order that suits the caches.
/// The parts do not overlap, so threads can share them.
class SwapWalk {
 public:
  SwapWalk(Size source, Axes axes);

  [[nodiscard]] std::size_t parts() const { return divideUp(banded_.count, band) * outer_.count; }

  /// Calls `visit(from, to)` with each pixel's index in the source and in the result.
  void walk(std::size_t part, auto visit) const {
    const std::size_t outer = part % outer_.count;
    const std::size_t top = part / outer_.count * band;
    for (std::size_t left = 0; left < across_.count; left += band) {
      for (std::size_t y = top; y < std::min(top + band, banded_.count); ++y) {
        const std::size_t from = outer * outer_.from + y * banded_.from;
        const std::size_t to = outer * outer_.to + y * banded_.to;
        for (std::size_t x = left; x < std::min(left + band, across_.count); ++x)
          visit(from + x * across_.from, to + x);
      }
    }
  }

  /// The index in the source of the result's pixel at `to`.
  [[nodiscard]] std::size_t sourceOf(std::size_t to) const;

 private:
  static constexpr std::size_t band = 16;

  /// One of the result's, with the pixels between two neighbours along it on each side.
  struct Axis {
    std::size_t count = 1;
    std::size_t from = 1;
    std::size_t to = 1;
  };

  Axis across_;
  Axis banded_;
  Axis outer_;
};

/// On the host, on one core.
Frame transposed(const Frame& frame, Axes axes = Axes::xy);

/// How many planes along these two axes a volume has.
constexpr std::uint32_t planeCount(Size size, Axes plane) {
  return plane == Axes::xy ? size.depth : (plane == Axes::xz ? size.height : size.width);
}

/// A plane as a frame. Its first axis runs across.
Frame planeOf(const Frame& volume, Axes plane, std::uint32_t index);

}  // namespace clferry
