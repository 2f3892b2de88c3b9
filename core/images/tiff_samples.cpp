#include "core/images/tiff_samples.hpp"

#include <cmath>
#include <cstring>

#include <tiff.h>

namespace clferry {
namespace {

template <class T>
constexpr SampleType typeOf(PixelType grey, std::optional<PixelType> colour = {}) {
  constexpr std::uint16_t integer = std::is_signed_v<T> ? SAMPLEFORMAT_INT : SAMPLEFORMAT_UINT;
  return {std::is_integral_v<T> ? integer : std::uint16_t{SAMPLEFORMAT_IEEEFP},
          sizeof(T) * 8,
          [](std::span<const std::byte> bytes) {
            T sample{};
            std::memcpy(&sample, bytes.data(), sizeof sample);
            return static_cast<double>(sample);
          },
          [](std::span<std::byte> bytes, double value) {
            const auto sample = static_cast<T>(std::is_integral_v<T> ? std::round(value) : value);
            std::memcpy(bytes.data(), &sample, sizeof sample);
          },
          grey,
          colour};
}

constexpr std::array sampleTypes{
    typeOf<std::uint8_t>(PixelType::u8, PixelType::rgba8),
    typeOf<std::uint16_t>(PixelType::u16, PixelType::rgba32f),
    typeOf<std::uint32_t>(PixelType::u32),
    typeOf<std::int8_t>(PixelType::i8),
    typeOf<std::int16_t>(PixelType::i16),
    typeOf<std::int32_t>(PixelType::i32),
    typeOf<std::uint64_t>(PixelType::u32),
    typeOf<std::int64_t>(PixelType::i32),
    typeOf<float>(PixelType::f32, PixelType::rgba32f),
    typeOf<double>(PixelType::f64),
    SampleType{
        SAMPLEFORMAT_IEEEFP, 16,
        [](std::span<const std::byte> bytes) { return readChannel(PixelType::f16, bytes, 0); },
        [](std::span<std::byte> bytes, double value) {
          writeChannel(PixelType::f16, bytes, 0, value);
        },
        PixelType::f16, PixelType::rgba32f},
};

}  // namespace

double SampleType::divisor(PixelType pixel) const {
  return pixel == PixelType::rgba32f && format == SAMPLEFORMAT_UINT ? std::exp2(bits) - 1 : 1;
}

std::optional<SampleType> sampleType(std::uint16_t format, std::uint16_t bits) {
  const unsigned held = format == SAMPLEFORMAT_UINT && bits > 8 && bits < 16 ? 16U : bits;
  for (SampleType type : sampleTypes) {
    if (type.format != format || type.bits != held) continue;
    type.bits = bits;
    return type;
  }
  return std::nullopt;
}

void unpackSamples(std::span<const std::byte> packed, unsigned bits, std::span<std::byte> samples) {
  auto next = packed.begin();
  std::uint32_t waiting = 0;
  unsigned count = 0;
  for (; !samples.empty(); samples = samples.subspan(2)) {
    for (; count < bits; count += 8) waiting = waiting << 8 | std::to_integer<unsigned>(*next++);
    count -= bits;
    const auto sample = static_cast<std::uint16_t>(waiting >> count & ((1U << bits) - 1));
    std::memcpy(samples.data(), &sample, sizeof sample);
  }
}

void packSamples(std::span<const std::byte> samples, unsigned bits, std::span<std::byte> packed) {
  auto next = packed.begin();
  std::uint32_t waiting = 0;
  unsigned count = 0;
  for (; !samples.empty(); samples = samples.subspan(2)) {
    std::uint16_t sample = 0;
    std::memcpy(&sample, samples.data(), sizeof sample);
    waiting = waiting << bits | sample;
    for (count += bits; count >= 8; count -= 8)
      *next++ = static_cast<std::byte>(waiting >> (count - 8));
  }
  if (count > 0) *next = static_cast<std::byte>(waiting << (8 - count));
}

}  // namespace clferry
