#pragma once

#include <optional>
#include <span>

#include "core/model/pixel.hpp"

namespace clferry {

/// A kind of TIFF sample, and the pixel types that hold it exactly.
struct SampleType {
  std::uint16_t format;
  std::uint16_t bits;
  double (*value)(std::span<const std::byte>);
  void (*store)(std::span<std::byte>, double);
  PixelType grey;
  std::optional<PixelType> colour;

  /// A sample over its value in a frame: 16-bit colour goes from 0 to 1, as it does from a PNG.
  [[nodiscard]] double divisor(PixelType pixel) const;
};

/// Null for a kind that clferry does not read.
const SampleType* sampleType(std::uint16_t format, std::uint16_t bits);

}  // namespace clferry
