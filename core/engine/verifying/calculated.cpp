#include "core/engine/verifying/calculated.hpp"

#include <atomic>
#include <cmath>
#include <cstring>
#include <limits>
#include <mutex>

#include <fmt/format.h>

#include "core/base/numbers.hpp"

namespace clferry {
namespace {

/// Rows of the result that one thread works out together.
constexpr std::size_t referenceBand = 32;

struct Values {
  Interval<double> range{HUGE_VAL, -HUGE_VAL};  ///< Of the finite ones.
  bool allFinite = true;
};

void addValues(Values& all, const Frame& frame, ThreadPool& threads) {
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
}

/// Calls `visit(index, actual, reference, error)` for each channel in a band of the result.
/// Returns the number of pixels that it passed over, in whole or in part.
std::uint64_t forEachError(const Frame& result, Inputs inputs, const Reference& expected,
                           bool allFinite, std::size_t top, auto visit) {
  const PixelType type = result.shape().pixel;
  const std::size_t channels = channelCount(type);
  const std::size_t length = result.size().width * channels;
  const std::size_t rows = std::min(referenceBand, result.size().height - top);
  std::vector<double> reference(rows * length);
  std::vector<double> actual(length);
  expected.rows(inputs, top, reference);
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

Mismatch mismatchOf(const Frame& result, Inputs inputs, const Reference& expected, bool allFinite,
                    double allowed) {
  const Size size = result.size();
  const std::size_t channels = channelCount(result.shape().pixel);
  std::vector<float> errors(size.pixels());
  std::string first;
  for (std::size_t top = 0; top < size.height; top += referenceBand) {
    forEachError(
        result, inputs, expected, allFinite, top,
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

double allowedError(const Reference& expected, PixelType pixel, Tolerance tolerance,
                    Interval<double> range) {
  if (range.low > range.high) range = {};
  const double peak = std::max(std::abs(range.low), std::abs(range.high));
  // Each addition rounds, and a device may flush denormals.
  double allowed = peak * epsilonOf(pixel) * static_cast<double>(expected.roundings) +
                   std::numeric_limits<float>::min();
  // A result is stored at most twice, and each store is off by up to half a step of its type.
  if (!isFloat(pixel)) allowed += 1;
  if (pixel == PixelType::f16) allowed += std::max(peak / 1024, 0x1p-24);
  return allowed + (expected.slack ? expected.slack(tolerance) * (range.high - range.low) : 0);
}

Check checkCalculated(const Reference& expected, const Frame& result, Inputs inputs,
                      Tolerance tolerance, ThreadPool& threads) {
  Values values;
  for (const Frame& input : inputs) addValues(values, input, threads);
  std::vector<double> largest(divideUp(result.size().height, referenceBand));
  std::atomic<std::uint64_t> notCompared = 0;
  threads.forEach(largest.size(), [&](std::size_t index) {
    double own = 0;
    notCompared += forEachError(
        result, inputs, expected, values.allFinite, index * referenceBand,
        [&own](std::size_t, double, double, double error) { own = std::max(own, error); });
    largest[index] = own;
  });
  const double error = std::ranges::max(largest);
  const double allowed = allowedError(expected, result.shape().pixel, tolerance, values.range);
  if (error <= allowed) return {std::nullopt, error, notCompared};
  return {mismatchOf(result, inputs, expected, values.allFinite, allowed)};
}

}  // namespace

double epsilonOf(PixelType pixel) {
  return pixel == PixelType::f64 ? std::numeric_limits<double>::epsilon()
                                 : std::numeric_limits<float>::epsilon();
}

ExpectedResult calculated(Shape shape, Reference reference) {
  return {shape, std::bind_front(checkCalculated, std::move(reference)), false, true};
}

ExpectedResult calculated(Shape shape, ChannelValue value) {
  const auto rows = [shape, value = std::move(value)](Inputs inputs, std::size_t top,
                                                      std::span<double> values) {
    const std::size_t channels = channelCount(shape.pixel);
    for (std::size_t i = 0; i < values.size(); ++i) {
      const std::size_t pixel = i / channels;
      values[i] =
          value(inputs, pixel % shape.size.width, top + pixel / shape.size.width, i % channels);
    }
  };
  return calculated(shape, Reference{rows});
}

}  // namespace clferry
