#include "core/engine/verifying/exact.hpp"

#include <atomic>
#include <cmath>
#include <cstring>
#include <limits>

#include <fmt/format.h>

#include "core/base/numbers.hpp"
#include "core/engine/opencl/image_format.hpp"
#include "core/engine/verifying/pattern.hpp"

namespace clferry {
namespace {

using Pixel = std::span<const std::byte>;

/// Rows of the result that are compared together, so that the source is read a line at a time.
constexpr std::size_t band = 16;

template <std::size_t pixelBytes>
bool bandIsTransposed(const Frame& result, const Frame& source, std::size_t top) {
  const std::size_t width = result.size().width;
  const std::size_t height = result.size().height;
  const Pixel ours = result.bytes();
  const Pixel theirs = source.bytes();
  bool same = true;
  for (std::size_t left = 0; left < width; left += band) {
    for (std::size_t y = top; y < std::min(top + band, height); ++y) {
      for (std::size_t x = left; x < std::min(left + band, width); ++x) {
        same &= std::memcmp(&ours[(y * width + x) * pixelBytes],
                            &theirs[(x * height + y) * pixelBytes], pixelBytes) == 0;
      }
    }
  }
  return same;
}

bool bandIsIdentical(const Frame& result, const Frame& source, Order order, std::size_t top) {
  if (order == Order::asIs) {
    const std::size_t rows = std::min(band, result.size().height - top);
    return std::memcmp(result.row(top).data(), source.row(top).data(),
                       rows * result.shape().rowBytes()) == 0;
  }
  switch (bytesPerPixel(result.shape().pixel)) {
    case 1: return bandIsTransposed<1>(result, source, top);
    case 2: return bandIsTransposed<2>(result, source, top);
    case 4: return bandIsTransposed<4>(result, source, top);
    case 8: return bandIsTransposed<8>(result, source, top);
    default: return bandIsTransposed<16>(result, source, top);
  }
}

bool floatImageMayGive(double actual, double expected) {
  constexpr double smallestNormal = std::numeric_limits<float>::min();
  return actual == expected || (std::isnan(actual) && std::isnan(expected)) ||
         (actual == 0 && std::abs(expected) < smallestNormal);
}

/// Zero for a right pixel, and above zero for any wrong one.
float errorOf(Pixel actual, Pixel expected, PixelType type, Tolerance tolerance) {
  if (std::ranges::equal(actual, expected)) return 0;
  constexpr double largest = std::numeric_limits<float>::max();
  double error = 0;
  for (std::size_t channel = 0; channel < channelCount(type); ++channel) {
    const double ours = readChannel(type, actual, channel);
    const double theirs = readChannel(type, expected, channel);
    if (tolerance == Tolerance::floatImage && floatImageMayGive(ours, theirs)) continue;
    const double distance = std::abs(ours - theirs);
    error = std::max({error, std::isnan(distance) ? largest : std::min(distance, largest),
                      double{std::numeric_limits<float>::min()}});
  }
  return static_cast<float>(error);
}

/// `asPoison` says what a pixel that ought to hold poison should be.
std::string describeWrong(Pixel actual, Pixel expected, PixelType type, const char* asPoison) {
  return fmt::format("{} and should be {}",
                     poisoned(actual) ? "was never written" : "is " + formatPixel(type, actual),
                     poisoned(expected) ? asPoison : formatPixel(type, expected));
}

}  // namespace

std::optional<Mismatch> comparePixels(const Frame& result, const Frame& source, Order order,
                                      Tolerance tolerance, const char* asPoison) {
  const Size size = result.size();
  const PixelType type = result.shape().pixel;
  std::size_t wrong = 0;
  std::string first;
  const Frame difference({size, PixelType::f32}, [&](std::span<std::byte> errors) {
    for (std::size_t i = 0; i < size.pixels(); ++i) {
      const std::size_t x = i % size.width;
      const std::size_t y = i / size.width;
      const Pixel expected = order == Order::turned ? source.pixel(y, x) : source.pixel(x, y);
      const float error = errorOf(result.pixel(x, y), expected, type, tolerance);
      std::memcpy(&errors[i * sizeof error], &error, sizeof error);
      if (error == 0 || wrong++ > 0) continue;
      first = fmt::format("pixel ({}, {}) {}", x, y,
                          describeWrong(result.pixel(x, y), expected, type, asPoison));
    }
  });
  if (wrong == 0) return std::nullopt;
  return Mismatch{fmt::format("{}; {} of {} pixels differ", first, formatCount(wrong),
                              formatCount(size.pixels())),
                  difference};
}

std::optional<Mismatch> compareExactly(const Frame& result, const Frame& source, Order order,
                                       Tolerance tolerance, ThreadPool& threads) {
  std::atomic<bool> identical = true;
  threads.forEach(divideUp(result.size().height, band), [&](std::size_t index) {
    if (!bandIsIdentical(result, source, order, index * band)) identical = false;
  });
  if (identical) return std::nullopt;
  const bool floats = isFloatImage(result.shape().pixel);
  return comparePixels(result, source, order, floats ? tolerance : Tolerance::exact, "untouched");
}

ExpectedResult moved(Shape frame, Order order) {
  const bool turned = order == Order::turned;
  return {turned ? frame.transposed() : frame,
          [order](const Frame& result, Inputs inputs, Tolerance tolerance, ThreadPool& threads) {
            return Check{compareExactly(result, inputs[0], order, tolerance, threads)};
          },
          turned};
}

}  // namespace clferry
