#include "core/base/frames/levels.hpp"

#include <cmath>

namespace clferry {
namespace {

/// Which of `all` rows or columns lies under the middle of number `index` of `few`.
std::size_t under(std::size_t index, std::size_t few, std::size_t all) {
  return (2 * index + 1) * all / (2 * few);
}

/// The finite ones on a grid of at most 512×512 pixels. In a volume, its points lie in every slice.
std::vector<double> someValuesOf(const Frame& frame) {
  const auto [width, height, depth] = frame.size();
  const Size grid{std::min(width, 512U), std::min(height, 512U), std::min(depth, 4U)};
  const std::size_t colours = std::min<std::size_t>(channelCount(frame.shape().pixel), 3);
  std::vector<double> values;
  for (std::size_t i = 0; i < grid.pixels(); ++i) {
    const std::size_t x = i % grid.width;
    const std::size_t y = i / grid.width % grid.height;
    const std::size_t z =
        (under(i / grid.slice().pixels(), grid.depth, depth) + 31 * y + x / 32) % depth;
    for (std::size_t channel = 0; channel < colours; ++channel) {
      const double value = frame.value(under(x, grid.width, width),
                                       z * height + under(y, grid.height, height), channel);
      if (std::isfinite(value)) values.push_back(value);
    }
  }
  return values;
}

}  // namespace

std::uint8_t Levels::shade(double value) const {
  const double fraction = (value - black) / (white - black);
  return fraction > 0 ? static_cast<std::uint8_t>(std::lround(std::min(fraction, 1.0) * 255)) : 0;
}

Levels levelsOf(const Frame& frame) {
  const std::vector values = someValuesOf(frame);
  const auto [least, most] =
      values.empty() ? std::ranges::min_max_result{0.0, 0.0} : std::ranges::minmax(values);
  if (least < most) return {least, most};
  return {0, most > 0 ? most : fullScale(frame.shape().pixel)};
}

Levels usualLevelsOf(const Frame& frame) {
  std::vector values = someValuesOf(frame);
  if (values.empty()) return levelsOf(frame);
  const auto nth = [&](std::ptrdiff_t place) {
    std::ranges::nth_element(values, values.begin() + place);
    return *(values.begin() + place);
  };
  const std::ptrdiff_t rare = std::ssize(values) / 500;
  const Levels usual{nth(rare), nth(std::ssize(values) - 1 - rare)};
  return usual.black < usual.white ? usual : levelsOf(frame);
}

Frame previewOf(const Frame& whole) {
  const Frame frame = whole.slices(whole.size().depth / 2, 1);
  const Size full = frame.size();
  const auto longest = std::max({full.width, full.height, previewSide});
  const Size size{std::max(1U, full.width * previewSide / longest),
                  std::max(1U, full.height * previewSide / longest)};
  const std::size_t channels = channelCount(frame.shape().pixel) == 1 ? 1 : 4;
  const Levels levels = levelsOf(frame);
  return {Shape{size, channels == 1 ? PixelType::u8 : PixelType::rgba8},
          [&](std::span<std::byte> bytes) {
            for (std::size_t i = 0; i < bytes.size(); ++i) {
              const std::size_t pixel = i / channels;
              bytes[i] = std::byte{255};
              if (i % channels == 3) continue;
              bytes[i] = std::byte{levels.shade(
                  frame.value(under(pixel % size.width, size.width, full.width),
                              under(pixel / size.width, size.height, full.height), i % channels))};
            }
          }};
}

}  // namespace clferry
