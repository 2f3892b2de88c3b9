#pragma once

#include <optional>
#include <string>

#include "core/model/catalog.hpp"
#include "core/model/frames/frame.hpp"

namespace clferry {

enum class Tolerance : std::uint8_t {
  /// Moved pixels are exact. Calculated ones may be off by the rounding of their arithmetic.
  exact,
  /// As `exact`, but a kernel's float image access may flush a denormal to zero or alter a NaN.
  floatImage,
  /// As `exact`, but the weights of an interpolation may have as few as 8 bits.
  sampler,
};

/// What a step's result must be, given its frame.
struct Expectation {
  Work work = Work::copy;
  Tolerance tolerance = Tolerance::exact;
  Settings settings;
};

struct Mismatch {
  std::string text;  ///< The first wrong pixel, and how many there are.
  Frame difference;  ///< f32: how far each pixel is from its expected value.
};

struct Check {
  std::optional<Mismatch> mismatch;
  std::optional<double> error{};  ///< The largest in a calculated result, in pixel values.
  std::uint64_t notCompared = 0;  ///< Pixels that a NaN or an infinity of the frame has reached.
};

}  // namespace clferry
