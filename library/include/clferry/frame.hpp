// The shape of a frame or a volume, and the Shepp-Logan phantom.
#pragma once

#include <cstddef>
#include <vector>

#include "clferry/common.hpp"

namespace clferry::v1 {

/// Grey types have one channel, the two rgba types four, and rgb8 three bytes with no gap. Bytes
/// are in the host's order.
enum class PixelType : std::uint8_t {
  u8,
  u16,
  f16,
  f32,
  f64,
  rgba8,
  rgba32f,
  i8,
  i16,
  u32,
  i32,
  rgb8
};

CLFERRY_API std::size_t bytesPerPixel(PixelType pixel);

/// A frame without its pixels. Each side is from 1 to 65,536, and the whole at most 16 GiB.
struct Shape {
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  PixelType pixel = PixelType::f32;

  [[nodiscard]] std::size_t rowBytes() const { return width * bytesPerPixel(pixel); }
  [[nodiscard]] std::size_t bytes() const { return rowBytes() * height; }
  [[nodiscard]] Shape transposed() const { return {height, width, pixel}; }
  bool operator==(const Shape&) const = default;
};

/// The two of a volume's axes that a transpose swaps. x runs along a row, and z through the slices.
enum class Axes : std::uint8_t { xy, xz, yz };

/// Slices of one shape, one after another. It has the limits of a frame.
struct Volume {
  Shape slice;
  std::uint32_t depth = 1;

  [[nodiscard]] std::size_t bytes() const { return slice.bytes() * depth; }
  [[nodiscard]] CLFERRY_API Volume transposed(Axes axes) const;
  bool operator==(const Volume&) const = default;
};

/// The modified phantom has more contrast inside the skull.
enum class PhantomVariant : std::uint8_t { modified, original };

/// Tightly packed rows, top first. Float types hold the phantom's values, and integer types put the
/// skull at their largest value. Colour types are grey and opaque.
CLFERRY_API std::vector<std::byte> makePhantom(Shape shape,
                                               PhantomVariant variant = PhantomVariant::modified);

/// The same for the phantom of ellipsoids.
CLFERRY_API std::vector<std::byte> makePhantomVolume(
    Volume volume, PhantomVariant variant = PhantomVariant::modified);

}  // namespace clferry::v1
