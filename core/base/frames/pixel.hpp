#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "core/base/names.hpp"

namespace clferry {

/// The installed library numbers its types alike, so a new one goes at the end.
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
constexpr auto namesOf(PixelType) {
  return names("u8", "u16", "f16", "f32", "f64", "rgba8", "rgba32f", "i8", "i16", "u32", "i32",
               "rgb8");
}

enum class NumberKind : std::uint8_t { unsignedInteger, signedInteger, floating };
constexpr auto namesOf(NumberKind) { return names("unsigned", "signed", "float"); }

/// A pixel is some channels of one kind of number.
struct PixelLayout {
  NumberKind kind = NumberKind::unsignedInteger;
  std::size_t channelBytes = 1;
  std::size_t channels = 1;

  bool operator==(const PixelLayout&) const = default;
};

constexpr PixelLayout layoutOf(PixelType type) {
  using enum NumberKind;
  constexpr std::array<PixelLayout, namesOf(PixelType{}).size()> layouts{{{unsignedInteger, 1},
                                                                          {unsignedInteger, 2},
                                                                          {floating, 2},
                                                                          {floating, 4},
                                                                          {floating, 8},
                                                                          {unsignedInteger, 1, 4},
                                                                          {floating, 4, 4},
                                                                          {signedInteger, 1},
                                                                          {signedInteger, 2},
                                                                          {unsignedInteger, 4},
                                                                          {signedInteger, 4},
                                                                          {unsignedInteger, 1, 3}}};
  return layouts.at(static_cast<std::size_t>(type));
}

std::optional<PixelType> pixelWith(PixelLayout layout);

constexpr std::size_t channelCount(PixelType type) { return layoutOf(type).channels; }
constexpr std::size_t bytesPerChannel(PixelType type) { return layoutOf(type).channelBytes; }
constexpr std::size_t bytesPerPixel(PixelType type) {
  return bytesPerChannel(type) * channelCount(type);
}
constexpr bool isFloat(PixelType type) { return layoutOf(type).kind == NumberKind::floating; }
constexpr bool isSigned(PixelType type) { return layoutOf(type).kind == NumberKind::signedInteger; }

/// A packed pixel's size is no power of two. It may start at any byte, and no vector holds a whole
/// number of them.
constexpr bool isPacked(PixelType type) { return channelCount(type) == 3; }

/// The value that stands for white: the largest integer, or 1.
constexpr double fullScale(PixelType type) {
  if (isFloat(type)) return 1;
  const std::size_t bits = 8 * bytesPerChannel(type) - (isSigned(type) ? 1 : 0);
  return static_cast<double>((std::uint64_t{1} << bits) - 1);
}

/// Calls `use` with a value of a type that is as large as the pixel.
auto withCarrier(PixelType type, const auto& use) {
  switch (bytesPerPixel(type)) {
    case 1: return use(std::uint8_t{});
    case 2: return use(std::uint16_t{});
    case 3: return use(std::array<std::uint8_t, 3>{});
    case 4: return use(std::uint32_t{});
    case 8: return use(std::uint64_t{});
    default: return use(std::array<std::uint32_t, 4>{});
  }
}

double readChannel(PixelType type, std::span<const std::byte> pixel, std::size_t channel);

/// Every channel of a run of pixels.
void readChannels(PixelType type, std::span<const std::byte> pixels, std::span<double> values);

/// Integer types are rounded and clamped.
void writeChannel(PixelType type, std::span<std::byte> pixel, std::size_t channel, double value);

/// From one byte order to the other.
void reverseChannels(PixelType type, std::span<std::byte> pixels);

/// One value, or a colour's in brackets, with the digits that tell it from its neighbours.
std::string formatPixel(PixelType type, std::span<const std::byte> pixel);

}  // namespace clferry
