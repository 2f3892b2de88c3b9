#include "core/base/frames/pixel.hpp"

#include <cmath>
#include <cstring>
#include <limits>

#include <fmt/format.h>
#include <fmt/ranges.h>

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

/// Calls `use` with a value of the channel's own type. A half is taken as its bits.
auto withChannel(PixelType type, const auto& use) {
  const auto either = [&](auto withSign, auto without) {
    return isSigned(type) ? use(withSign) : use(without);
  };
  switch (bytesPerChannel(type)) {
    case 1: return either(std::int8_t{}, std::uint8_t{});
    case 2: return either(std::int16_t{}, std::uint16_t{});
    case 4: return isFloat(type) ? use(float{}) : either(std::int32_t{}, std::uint32_t{});
    default: return use(double{});
  }
}

}  // namespace

std::optional<PixelType> pixelWith(PixelLayout layout) {
  for (const PixelType type : allOf<PixelType>()) {
    if (layoutOf(type) == layout) return type;
  }
  return std::nullopt;
}

double readChannel(PixelType type, std::span<const std::byte> pixel, std::size_t channel) {
  if (type == PixelType::f16) return fromHalf(load<std::uint16_t>(pixel, channel));
  return withChannel(type,
                     [&]<class T>(T) { return static_cast<double>(load<T>(pixel, channel)); });
}

void readChannels(PixelType type, std::span<const std::byte> pixels, std::span<double> values) {
  // A loop for each type, so that the compiler can vectorise it.
  withChannel(type, [&]<class T>(T) {
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = load<T>(pixels, i);
  });
  if (type != PixelType::f16) return;
  for (double& value : values) value = fromHalf(static_cast<std::uint16_t>(value));
}

void writeChannel(PixelType type, std::span<std::byte> pixel, std::size_t channel, double value) {
  if (type == PixelType::f16) return store(pixel, channel, toHalf(value));
  withChannel(type, [&]<class T>(T) {
    if constexpr (std::is_integral_v<T>) {
      using Range = std::numeric_limits<T>;
      store(pixel, channel,
            static_cast<T>(std::llround(std::clamp<double>(value, Range::min(), Range::max()))));
    } else {
      store(pixel, channel, static_cast<T>(value));
    }
  });
}

void reverseChannels(PixelType type, std::span<std::byte> pixels) {
  withChannel(type, [pixels]<class T>(T) {
    for (std::size_t at = 0; at < pixels.size(); at += sizeof(T))
      std::ranges::reverse(pixels.subspan(at).first<sizeof(T)>());
  });
}

std::string formatPixel(PixelType type, std::span<const std::byte> pixel) {
  std::vector<std::string> channels;
  for (std::size_t i = 0; i < channelCount(type); ++i) {
    const double value = readChannel(type, pixel, i);
    const bool narrow = isFloat(type) && type != PixelType::f64;
    channels.push_back(narrow ? fmt::to_string(static_cast<float>(value)) : fmt::to_string(value));
  }
  return channels.size() == 1 ? channels[0] : fmt::format("({})", fmt::join(channels, ", "));
}

}  // namespace clferry
