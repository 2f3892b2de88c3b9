#pragma once

#include <optional>
#include <span>

#include "core/base/frames/pixel.hpp"

namespace clferry {

/// A kind of TIFF sample, and the pixel types that hold it exactly. Whole numbers of 64 bits
/// must fit in 32.
struct SampleType {
  std::uint16_t format;
  std::uint16_t bits;
  double (*value)(std::span<const std::byte>);
  void (*store)(std::span<std::byte>, double);
  PixelType grey;
  std::optional<PixelType> colour;

  /// Of a sample in memory. Those of 9 to 15 bits are packed only in the file.
  [[nodiscard]] std::size_t bytes() const { return (bits + 7U) / 8; }
  [[nodiscard]] bool packed() const { return bits % 8 != 0; }
  /// A sample over its value in a frame: deep colour goes from 0 to 1, as it does from a PNG.
  [[nodiscard]] double divisor(PixelType pixel) const;
};

/// Nothing for a kind that clferry does not read.
std::optional<SampleType> sampleType(std::uint16_t format, std::uint16_t bits);

/// Between a file's row of packed samples, which has the highest bit first, and 16-bit ones.
/// A row may be packed in place.
void unpackSamples(std::span<const std::byte> packed, unsigned bits, std::span<std::byte> samples);
void packSamples(std::span<const std::byte> samples, unsigned bits, std::span<std::byte> packed);

}  // namespace clferry
