#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/frames/pixel.hpp"
#include "core/base/units.hpp"

namespace clferry {

/// Two of a volume's three axes: those that a transpose swaps, or those of a plane.
enum class Axes : std::uint8_t { xy, xz, yz };
constexpr auto namesOf(Axes) { return names("xy", "xz", "yz"); }

/// Of a value for each of x, y and z.
template <class T>
constexpr std::array<T, 3> swapped(std::array<T, 3> values, Axes axes) {
  std::swap(values.at(axes == Axes::yz ? 1 : 0), values.at(axes == Axes::xy ? 1 : 2));
  return values;
}

/// Of a frame. One with several slices is a volume.
struct Size {
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  std::uint32_t depth = 1;

  [[nodiscard]] constexpr bool isVolume() const { return depth > 1; }
  /// Of all the slices.
  [[nodiscard]] std::size_t rows() const { return std::size_t{height} * depth; }
  [[nodiscard]] std::size_t pixels() const { return width * rows(); }
  [[nodiscard]] bool fitsIn(Size most) const {
    return width <= most.width && height <= most.height && depth <= most.depth;
  }
  [[nodiscard]] Size slice() const { return {width, height}; }
  /// As memory has it: one tall frame, with each slice under the one before.
  [[nodiscard]] Size stacked() const { return {width, height * depth}; }
  [[nodiscard]] Size transposed(Axes axes = Axes::xy) const {
    const auto [x, y, z] = swapped(std::array{width, height, depth}, axes);
    return {x, y, z};
  }
  bool operator==(const Size&) const = default;
};

/// A frame without its pixels. Rows are tightly packed.
struct Shape {
  Size size;
  PixelType pixel = PixelType::f32;

  [[nodiscard]] Bytes rowBytes() const { return size.width * bytesPerPixel(pixel); }
  [[nodiscard]] Bytes sliceBytes() const { return rowBytes() * size.height; }
  [[nodiscard]] Bytes bytes() const { return sliceBytes() * size.depth; }
  [[nodiscard]] Shape transposed(Axes axes = Axes::xy) const {
    return {size.transposed(axes), pixel};
  }
  [[nodiscard]] Shape withDepth(std::uint32_t depth) const {
    return {{size.width, size.height, depth}, pixel};
  }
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

/// Reads `N`, `WxH` or `WxHxD`. Throws InputError.
Size parseSize(std::string_view text);

/// Throws InputError for an empty frame, or one past the stated limits.
void checkLimits(Shape shape);

/// The side of the largest square frame that fits in `bytes`.
std::uint32_t largestSquare(Bytes bytes, PixelType pixel);

/// "the largest square that fits is 4096", or of a volume, how many of its slices do.
std::string whatFits(Bytes room, Shape shape);

/// As it is typed: "1921x1081", or "512x512x400".
std::string spell(Size size);
/// "(3, 4)", or in a volume "(3, 4, 5)", of the pixel with this index.
std::string describePlace(Size size, std::size_t index);
/// "640x480+13+7"
std::string describe(Region region);
/// "1921×1081"
std::string describe(Size size);
/// "1921×1081 u16"
std::string describe(Shape shape);

}  // namespace clferry
