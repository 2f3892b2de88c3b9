#pragma once

#include <cstdint>

#include "core/base/frames/frame.hpp"

namespace clferry {

/// The values that are shown as black and as white.
struct Levels {
  double black = 0;
  double white = 1;

  /// Not-a-number is black.
  [[nodiscard]] std::uint8_t shade(double value) const;
  bool operator==(const Levels&) const = default;
};

/// The range of the finite values on a grid of at most 512×512 pixels of the frame.
Levels levelsOf(const Frame& frame);

inline constexpr std::uint32_t previewSide = 128;

/// A u8 or rgba8 likeness that is small enough for a run file.
Frame previewOf(const Frame& frame);

}  // namespace clferry
