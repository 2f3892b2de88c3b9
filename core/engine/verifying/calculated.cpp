#include "core/engine/verifying/calculated.hpp"

#include <atomic>
#include <cmath>
#include <cstring>
#include <limits>
#include <mutex>

#include <fmt/format.h>

#include "core/engine/verifying/reference.hpp"
#include "core/model/numbers.hpp"

namespace clferry {
namespace {

/// Rows of the result that one thread works out together.
constexpr std::size_t referenceBand = 32;

struct Values {
  Interval<double> range{HUGE_VAL, -HUGE_VAL};  ///< Of the finite ones.
  bool allFinite = true;
};

Values valuesOf(const Frame& frame, ThreadPool& threads) {
  Values all;
  std::mutex merging;
  threads.forEach(frame.size().height, [&](std::size_t y) {
    std::vector<double> row(frame.size().width * channelCount(frame.shape().pixel));
    readChannels(frame.shape().pixel, frame.row(y), row);
    Values own;
    for (const double value : row) {
      own.allFinite &= std::isfinite(value);
      if (!std::isfinite(value)) continue;
      own.range = {std::min(own.range.low, value), std::max(own.range.high, value)};
    }
    const std::scoped_lock lock(merging);
    all = {{std::min(all.range.low, own.range.low), std::max(all.range.high, own.range.high)},
           all.allFinite && own.allFinite};
  });
  if (all.range.low > all.range.high) all.range = {};
  return all;
}

/// Calls `visit(index, actual, reference, error)` for each channel in a band of the result.
/// Returns the number of pixels that it passed over, in whole or in part.
std::uint64_t forEachError(const Frame& result, const Frame& source, const Expectation& expected,
                           bool allFinite, std::size_t top, auto visit) {
  const PixelType type = result.shape().pixel;
  const std::size_t channels = channelCount(type);
  const std::size_t length = result.size().width * channels;
  const std::size_t rows = std::min(referenceBand, result.size().height - top);
  std::vector<double> reference(rows * length);
  std::vector<double> actual(length);
  referenceRows(source, expected.work, expected.settings, top, reference);
  std::uint64_t passedOver = 0;
  for (std::size_t row = 0; row < rows; ++row) {
    readChannels(type, result.row(top + row), actual);
    std::size_t uncounted = 0;  // The row's first pixel that has not been counted.
    for (std::size_t i = 0; i < length; ++i) {
      const double right = reference[row * length + i];
      const double error = std::abs(actual[i] - right);
      // How far a NaN or an infinity spreads depends on the order of the arithmetic.
      if (std::isfinite(error) || allFinite) {
        visit((top + row) * length + i, actual[i], right, std::isnan(error) ? INFINITY : error);
      } else if (i / channels >= uncounted) {
        ++passedOver;
        uncounted = i / channels + 1;
      }
    }
  }
  return passedOver;
}

Mismatch mismatchOf(const Frame& result, const Frame& source, const Expectation& expected,
                    bool allFinite, double allowed) {
  const Size size = result.size();
  const std::size_t channels = channelCount(result.shape().pixel);
  std::vector<float> errors(size.pixels());
  std::string first;
  for (std::size_t top = 0; top < size.height; top += referenceBand) {
    forEachError(
        result, source, expected, allFinite, top,
        [&](std::size_t index, double actual, double right, double error) {
          if (error <= allowed) return;
          const std::size_t pixel = index / channels;
          errors[pixel] = static_cast<float>(std::clamp<double>(
              error, std::numeric_limits<float>::min(), std::numeric_limits<float>::max()));
          if (!first.empty()) return;
          first = fmt::format("pixel ({}, {}) is {:.7g} and should be within {:.2g} of {:.7g}",
                              pixel % size.width, pixel / size.width, actual, allowed, right);
        });
  }
  const auto wrong = std::ranges::count_if(errors, [](float error) { return error > 0; });
  return {fmt::format("{}; {} of {} pixels differ", first,
                      formatCount(static_cast<std::uint64_t>(wrong)), formatCount(size.pixels())),
          Frame({size, PixelType::f32}, [&](std::span<std::byte> bytes) {
            std::memcpy(bytes.data(), errors.data(), bytes.size());
          })};
}

}  // namespace

double allowedError(const Expectation& expected, Interval<double> range) {
  const auto [size, pixel] = expected.settings.shape;
  const double peak = std::max(std::abs(range.low), std::abs(range.high));
  const double epsilon = pixel == PixelType::f64 ? std::numeric_limits<double>::epsilon()
                                                 : std::numeric_limits<float>::epsilon();
  // Each addition rounds, and a device may flush denormals.
  double allowed = peak * epsilon * (16 + 4 * expected.settings.radius.value_or(0)) +
                   std::numeric_limits<float>::min();
  // A result is stored at most twice, and each store is off by up to half a step of its type.
  if (!isFloat(pixel)) allowed += 1;
  if (pixel == PixelType::f16) allowed += std::max(peak / 1024, 0x1p-24);
  if (expected.work != Work::sample) return allowed;
  // A position that is off by this share of a pixel, over both axes, on the steepest slope.
  const double shift = 4 * epsilon * std::max(size.width, size.height) +
                       (expected.tolerance == Tolerance::sampler ? 2.0 / 256 : 0);
  return allowed + shift * (range.high - range.low);
}

Check checkCalculated(const Frame& result, const Frame& source, const Expectation& expected,
                      ThreadPool& threads) {
  const Values values = valuesOf(source, threads);
  std::vector<double> largest(divideUp(result.size().height, referenceBand));
  std::atomic<std::uint64_t> notCompared = 0;
  threads.forEach(largest.size(), [&](std::size_t index) {
    double own = 0;
    notCompared += forEachError(
        result, source, expected, values.allFinite, index * referenceBand,
        [&own](std::size_t, double, double, double error) { own = std::max(own, error); });
    largest[index] = own;
  });
  const double error = std::ranges::max(largest);
  const double allowed = allowedError(expected, values.range);
  if (error <= allowed) return {std::nullopt, error, notCompared};
  return {mismatchOf(result, source, expected, values.allFinite, allowed)};
}

}  // namespace clferry
