#include "core/engine/verifying/exact.hpp"

#include <atomic>
#include <cmath>
#include <cstring>
#include <limits>

#include <fmt/format.h>

#include "core/base/frames/axes.hpp"
#include "core/base/opencl/image_format.hpp"
#include "core/engine/verifying/pattern.hpp"

namespace clferry {
namespace {

using Pixel = std::span<const std::byte>;

bool isIdentical(const Frame& result, const Frame& source, Order order, ThreadPool& threads) {
  const Pixel ours = result.bytes();
  const Pixel theirs = source.bytes();
  std::atomic<bool> identical = true;
  if (!order) {
    threads.forEachPiece(ours.size(), [&](std::size_t offset, std::size_t size) {
      if (std::memcmp(&ours[offset], &theirs[offset], size) != 0) identical = false;
    });
    return identical;
  }
  const SwapWalk swap(source.size(), *order);
  withCarrier(source.shape().pixel, [&]<class Carrier>(Carrier) {
    threads.forEach(swap.parts(), [&](std::size_t part) {
      constexpr std::size_t size = sizeof(Carrier);
      bool same = true;
      swap.walk(part, [&](std::size_t from, std::size_t to) {
        same &= std::memcmp(&ours[to * size], &theirs[from * size], size) == 0;
      });
      if (!same) identical = false;
    });
  });
  return identical;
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
  const std::size_t step = bytesPerPixel(type);
  const SwapWalk swap(source.size(), order.value_or(Axes::xy));
  std::size_t wrong = 0;
  std::string first;
  const Frame difference({size, PixelType::f32}, [&](std::span<std::byte> errors) {
    for (std::size_t i = 0; i < size.pixels(); ++i) {
      const Pixel found = result.bytes().subspan(i * step, step);
      const Pixel expected = source.bytes().subspan((order ? swap.sourceOf(i) : i) * step, step);
      const float error = errorOf(found, expected, type, tolerance);
      std::memcpy(&errors[i * sizeof error], &error, sizeof error);
      if (error == 0 || wrong++ > 0) continue;
      first = fmt::format("pixel {} {}", describePlace(size, i),
                          describeWrong(found, expected, type, asPoison));
    }
  });
  if (wrong == 0) return std::nullopt;
  return Mismatch{fmt::format("{}; {} of {} pixels differ", first, formatCount(wrong),
                              formatCount(size.pixels())),
                  difference};
}

std::optional<Mismatch> compareExactly(const Frame& result, const Frame& source, Order order,
                                       Tolerance tolerance, ThreadPool& threads) {
  if (isIdentical(result, source, order, threads)) return std::nullopt;
  const bool floats = exactAccessTo(result.shape().pixel) == ImageAccess::floats;
  return comparePixels(result, source, order, floats ? tolerance : Tolerance::exact, "untouched");
}

ExpectedResult moved(Shape frame, Order order) {
  return {order ? frame.transposed(*order) : frame,
          [order](const Frame& result, Inputs inputs, Tolerance tolerance, ThreadPool& threads) {
            return Check{compareExactly(result, inputs[0], order, tolerance, threads)};
          },
          order == Axes::xy};
}

}  // namespace clferry
