#include "core/base/frames/levels.hpp"

#include <cmath>

namespace clferry {
namespace {

/// Which of `all` rows or columns lies under the middle of number `index` of `few`.
std::size_t under(std::size_t index, std::size_t few, std::size_t all) {
  return (2 * index + 1) * all / (2 * few);
}

}  // namespace

std::uint8_t Levels::shade(double value) const {
  const double fraction = (value - black) / (white - black);
  return fraction > 0 ? static_cast<std::uint8_t>(std::lround(std::min(fraction, 1.0) * 255)) : 0;
}

Levels levelsOf(const Frame& frame) {
  const auto [width, height] = frame.size();
  const Size grid{std::min(width, 512U), std::min(height, 512U)};
  const std::size_t colours = std::min<std::size_t>(channelCount(frame.shape().pixel), 3);
  Levels range{HUGE_VAL, -HUGE_VAL};
  for (std::size_t y = 0; y < grid.height; ++y) {
    for (std::size_t x = 0; x < grid.width; ++x) {
      for (std::size_t channel = 0; channel < colours; ++channel) {
        const double value =
            frame.value(under(x, grid.width, width), under(y, grid.height, height), channel);
        if (!std::isfinite(value)) continue;
        range = {std::min(range.black, value), std::max(range.white, value)};
      }
    }
  }
  if (range.black < range.white) return range;
  return {0, range.white > 0 ? range.white : fullScale(frame.shape().pixel)};
}

Frame previewOf(const Frame& frame) {
  const Size full = frame.size();
  const auto longest = std::max({full.width, full.height, previewSide});
  const Size size{std::max(1U, full.width * previewSide / longest),
                  std::max(1U, full.height * previewSide / longest)};
  const std::size_t channels = channelCount(frame.shape().pixel);
  const Levels levels = levelsOf(frame);
  return {Shape{size, channels == 1 ? PixelType::u8 : PixelType::rgba8},
          [&](std::span<std::byte> bytes) {
            for (std::size_t i = 0; i < bytes.size(); ++i) {
              const std::size_t pixel = i / channels;
              const double value =
                  frame.value(under(pixel % size.width, size.width, full.width),
                              under(pixel / size.width, size.height, full.height), i % channels);
              bytes[i] = i % channels == 3 ? std::byte{255} : std::byte{levels.shade(value)};
            }
          }};
}

}  // namespace clferry
