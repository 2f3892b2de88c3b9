// The shape of a frame, and the Shepp-Logan phantom.
#pragma once

#include <cstddef>
#include <vector>

#include "clferry/common.hpp"

namespace clferry::v1 {

/// Grey types have one channel, and the two rgba types four. Bytes are in the host's order.
enum class PixelType : std::uint8_t { u8, u16, f16, f32, f64, rgba8, rgba32f };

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

/// The modified phantom has more contrast inside the skull.
enum class PhantomVariant : std::uint8_t { modified, original };

/// Tightly packed rows, top first. Float types hold the phantom's values, and integer types put the
/// skull at their largest value. Colour types are grey and opaque.
CLFERRY_API std::vector<std::byte> makePhantom(Shape shape,
                                               PhantomVariant variant = PhantomVariant::modified);

}  // namespace clferry::v1
