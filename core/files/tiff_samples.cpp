#include "core/files/tiff_samples.hpp"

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
    typeOf<std::uint32_t>(PixelType::f64),
    typeOf<std::int8_t>(PixelType::f32),
    typeOf<std::int16_t>(PixelType::f32),
    typeOf<std::int32_t>(PixelType::f64),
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
  return pixel == PixelType::rgba32f && format == SAMPLEFORMAT_UINT ? 65535 : 1;
}

const SampleType* sampleType(std::uint16_t format, std::uint16_t bits) {
  const auto* found = std::ranges::find_if(
      sampleTypes, [=](auto& each) { return each.format == format && each.bits == bits; });
  return found == sampleTypes.end() ? nullptr : found;
}

}  // namespace clferry
