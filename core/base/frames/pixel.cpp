#include "core/base/frames/pixel.hpp"

#include <cmath>
#include <cstring>
#include <limits>

#include <fmt/format.h>

namespace clferry {
namespace {

template <class T>
T load(std::span<const std::byte> pixel, std::size_t channel) {
  T value{};
  std::memcpy(&value, &pixel[channel * sizeof(T)], sizeof(T));
  return value;
}

template <class T>
void store(std::span<std::byte> pixel, std::size_t channel, T value) {
  std::memcpy(&pixel[channel * sizeof(T)], &value, sizeof(T));
}

// IEEE 754 binary16: a sign, 5 bits of exponent and 10 of fraction.
constexpr int halfSign = 0x8000;
constexpr int halfInfinity = 0x7c00;

double fromHalf(std::uint16_t bits) {
  const int exponent = (bits & halfInfinity) >> 10;
  const int fraction = bits & 0x3ff;
  double value = std::ldexp(exponent == 0 ? fraction : fraction + 1024, std::max(exponent, 1) - 25);
  if (exponent == 31) value = fraction == 0 ? INFINITY : NAN;
  return (bits & halfSign) != 0 ? -value : value;
}

std::uint16_t toHalf(double value) {
  if (std::isnan(value)) return halfInfinity + 0x200;
  const double size = std::min(std::abs(value), 65536.0);
  const int exponent = size == 0 ? -14 : std::max(std::ilogb(size), -14);
  // The leading 1, and any carry from rounding, add themselves into the exponent's field.
  const int bits =
      ((exponent + 14) << 10) + static_cast<int>(std::nearbyint(std::ldexp(size, 10 - exponent)));
  return static_cast<std::uint16_t>(bits | (std::signbit(value) ? halfSign : 0));
}

template <class T>
T toInteger(double value) {
  return static_cast<T>(std::lround(std::clamp<double>(value, 0, std::numeric_limits<T>::max())));
}

}  // namespace

double readChannel(PixelType type, std::span<const std::byte> pixel, std::size_t channel) {
  switch (type) {
    case PixelType::u8:
    case PixelType::rgba8: return load<std::uint8_t>(pixel, channel);
    case PixelType::u16: return load<std::uint16_t>(pixel, channel);
    case PixelType::f16: return fromHalf(load<std::uint16_t>(pixel, channel));
    case PixelType::f32:
    case PixelType::rgba32f: return load<float>(pixel, channel);
    case PixelType::f64: break;
  }
  return load<double>(pixel, channel);
}

void readChannels(PixelType type, std::span<const std::byte> pixels, std::span<double> values) {
  // A loop for each common type, so that the compiler can vectorise it.
  const auto readAs = [&]<class T>(T) {
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = load<T>(pixels, i);
  };
  if (bytesPerChannel(type) == 1) return readAs(std::uint8_t{});
  if (bytesPerChannel(type) == 4) return readAs(float{});
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = readChannel(type, pixels, i);
}

void writeChannel(PixelType type, std::span<std::byte> pixel, std::size_t channel, double value) {
  switch (type) {
    case PixelType::u8:
    case PixelType::rgba8: store(pixel, channel, toInteger<std::uint8_t>(value)); break;
    case PixelType::u16: store(pixel, channel, toInteger<std::uint16_t>(value)); break;
    case PixelType::f16: store(pixel, channel, toHalf(value)); break;
    case PixelType::f32:
    case PixelType::rgba32f: store(pixel, channel, static_cast<float>(value)); break;
    case PixelType::f64: store(pixel, channel, value); break;
  }
}

std::string formatPixel(PixelType type, std::span<const std::byte> pixel) {
  const auto channel = [&](std::size_t index) {
    const double value = readChannel(type, pixel, index);
    if (type == PixelType::f64) return fmt::format("{}", value);
    return fmt::format("{}", static_cast<float>(value));
  };
  if (channelCount(type) == 1) return channel(0);
  return fmt::format("({}, {}, {}, {})", channel(0), channel(1), channel(2), channel(3));
}

}  // namespace clferry
