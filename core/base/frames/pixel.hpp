#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "core/base/names.hpp"

namespace clferry {

enum class PixelType : std::uint8_t { u8, u16, f16, f32, f64, rgba8, rgba32f };
constexpr auto namesOf(PixelType) {
  return names("u8", "u16", "f16", "f32", "f64", "rgba8", "rgba32f");
}

constexpr std::size_t bytesPerPixel(PixelType type) {
  return std::array<std::size_t, 7>{1, 2, 2, 4, 8, 4, 16}.at(static_cast<std::size_t>(type));
}

constexpr std::size_t channelCount(PixelType type) {
  return type == PixelType::rgba8 || type == PixelType::rgba32f ? 4 : 1;
}

constexpr std::size_t bytesPerChannel(PixelType type) {
  return bytesPerPixel(type) / channelCount(type);
}

constexpr bool isFloat(PixelType type) {
  return type != PixelType::u8 && type != PixelType::u16 && type != PixelType::rgba8;
}

/// The value that stands for white: the largest integer, or 1.
constexpr double fullScale(PixelType type) {
  if (isFloat(type)) return 1;
  return type == PixelType::u16 ? 65535 : 255;
}

double readChannel(PixelType type, std::span<const std::byte> pixel, std::size_t channel);

/// Every channel of a run of pixels.
void readChannels(PixelType type, std::span<const std::byte> pixels, std::span<double> values);

/// Integer types are rounded and clamped.
void writeChannel(PixelType type, std::span<std::byte> pixel, std::size_t channel, double value);

/// One value, or four in brackets, with the digits that tell it from its neighbours.
std::string formatPixel(PixelType type, std::span<const std::byte> pixel);

}  // namespace clferry
