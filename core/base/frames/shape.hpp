#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/frames/pixel.hpp"
#include "core/base/units.hpp"

namespace clferry {

struct Size {
  std::uint32_t width = 0;
  std::uint32_t height = 0;

  [[nodiscard]] std::size_t pixels() const { return std::size_t{width} * height; }
  bool operator==(const Size&) const = default;
};

/// A frame without its pixels. Rows are tightly packed.
struct Shape {
  Size size;
  PixelType pixel = PixelType::f32;

  [[nodiscard]] Bytes rowBytes() const { return size.width * bytesPerPixel(pixel); }
  [[nodiscard]] Bytes bytes() const { return rowBytes() * size.height; }
  [[nodiscard]] Shape transposed() const { return {{size.height, size.width}, pixel}; }
  bool operator==(const Shape&) const = default;
};

/// A rectangle of a frame's pixels.
struct Region {
  Size size;
  std::uint32_t x = 0;
  std::uint32_t y = 0;

  bool operator==(const Region&) const = default;
};

/// Reads `WxH+X+Y`. Throws InputError.
Region parseRegion(std::string_view text);

/// Reads a size, or `FIRST..LAST`, in which the sides double. Throws InputError.
std::vector<Size> parseSizes(std::string_view text);

/// Reads `N` or `WxH`. Throws InputError.
Size parseSize(std::string_view text);

/// Throws InputError for an empty frame, or one past the stated limits.
void checkLimits(Shape shape);

/// The side of the largest square frame that fits in `bytes`.
std::uint32_t largestSquare(Bytes bytes, PixelType pixel);

/// "640x480+13+7"
std::string describe(Region region);
/// "1921×1081"
std::string describe(Size size);
/// "1921×1081 u16"
std::string describe(Shape shape);

}  // namespace clferry
