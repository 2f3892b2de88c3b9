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

/// The range of the finite values among a million of the frame's pixels or fewer.
Levels levelsOf(const Frame& frame);
/// Without the highest and the lowest 0.2% of them, which metal or a hot pixel would set.
Levels usualLevelsOf(const Frame& frame);

inline constexpr std::uint32_t previewSide = 128;

/// A u8 or rgba8 likeness that is small enough for a run file. Of a volume, its middle slice.
Frame previewOf(const Frame& whole);

}  // namespace clferry
