#include "core/engine/verifying/calculated.hpp"

#include <atomic>
#include <cmath>
#include <cstring>
#include <limits>
#include <mutex>
#include <random>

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

/// A magnitude that seven eighths of the frame's values stay within.
double usualMagnitude(const Frame& frame) {
  const PixelType pixel = frame.shape().pixel;
  std::mt19937_64 random;  // NOLINT(cert-msc32-c,cert-msc51-cpp,bugprone-random-generator-seed)
  std::vector<double> sizes(8192);
  for (double& size : sizes) {
    const std::size_t index = random() % (frame.bytes().size() / bytesPerChannel(pixel));
    size = std::abs(readChannel(pixel, frame.bytes(), index));
    if (!std::isfinite(size)) size = 0;
  }
  const auto place = sizes.end() - std::ssize(sizes) / 8;
  std::ranges::nth_element(sizes, place);
  return *place;
}

/// Each value becomes the largest magnitude within one pixel of it. A NaN counts as infinite.
Frame largestNearby(const Frame& frame, ThreadPool& threads) {
  const Shape shape = frame.shape();
  const std::size_t channels = channelCount(shape.pixel);
  const std::size_t length = shape.size.width * channels;
  const auto fillRow = [&](std::span<std::byte> bytes, std::size_t y) {
    std::vector<double> row(length);
    std::vector<double> largest(length + 2 * channels);
    for (std::size_t near = y - (y > 0 ? 1 : 0); near <= y + 1 && near < shape.size.height;
         ++near) {
      readChannels(shape.pixel, frame.row(near), row);
      for (std::size_t i = 0; i < length; ++i) {
        const double size = std::isnan(row[i]) ? HUGE_VAL : std::abs(row[i]);
        largest[channels + i] = std::max(largest[channels + i], size);
      }
    }
    for (std::size_t i = 0; i < length; ++i) {
      writeChannel(shape.pixel, bytes, y * length + i,
                   std::max({largest[i], largest[i + channels], largest[i + 2 * channels]}));
    }
  };
  return {shape, [&](std::span<std::byte> bytes) {
            threads.forEach(shape.size.height, [&](std::size_t y) { fillRow(bytes, y); });
          }};
}

/// How far a result may be off. An outlier of the frame counts only for the pixels that it reaches.
class Allowance {
 public:
  Allowance(const Reference& expected, PixelType pixel, Inputs inputs, Tolerance tolerance,
            ThreadPool& threads)
      : expected_(&expected), slack_(expected.slack ? expected.slack(tolerance) : 0) {
    constexpr double outlying = 16;
    Values values;
    for (const Frame& input : inputs) {
      addValues(values, input, threads);
      ordinary_ = std::max(ordinary_, outlying * usualMagnitude(input));
    }
    const auto [low, high] =
        values.range.low > values.range.high ? Interval<double>() : values.range;
    peak_ = std::max(std::abs(low), std::abs(high));
    range_ = high - low;
    // Each addition rounds, and a device may flush denormals.
    share_ = epsilonOf(pixel) * static_cast<double>(expected.roundings);
    least_ = std::numeric_limits<float>::min();
    // A result is stored at most twice, and each store is off by up to half a step of its type.
    if (!isFloat(pixel)) least_ += 1;
    if (pixel == PixelType::f16) {
      share_ += 1.0 / 1024;
      least_ += 0x1p-24;
    }
    if (values.allFinite && (peak_ <= ordinary_ || !isFloat(pixel))) return;
    for (const Frame& input : inputs) nearby_.push_back(largestNearby(input, threads));
  }

  /// The size of the values that go into each channel of the result's rows from `top` on. It is
  /// not finite within the reach of a NaN or an infinity.
  [[nodiscard]] std::vector<double> terms(std::size_t top, std::size_t count) const {
    std::vector sizes(count, peak_);
    if (!nearby_.empty()) expected_->rows(nearby_, top, sizes);
    return sizes;
  }

  [[nodiscard]] double of(double terms) const {
    const double size = terms < peak_ ? std::min(std::max(terms, ordinary_), peak_) : peak_;
    return size * share_ + least_ + slack_ * std::min(range_, 2 * size);
  }

 private:
  const Reference* expected_;
  double slack_;
  double ordinary_ = 0;  ///< Larger values are outliers.
  double peak_ = 0;
  double range_ = 0;
  double share_ = 0;
  double least_ = 0;
  std::vector<Frame> nearby_;  ///< Empty where the inputs have no outlier.
};

/// Calls `visit(index, actual, reference, error, allowed)` for each channel in a band of the
/// result. Returns the number of pixels that it passed over, in whole or in part.
std::uint64_t forEachError(const Frame& result, Inputs inputs, const Reference& expected,
                           const Allowance& allowance, std::size_t top, auto visit) {
  const PixelType type = result.shape().pixel;
  const std::size_t channels = channelCount(type);
  const std::size_t length = result.size().width * channels;
  const std::size_t rows = std::min(referenceBand, result.size().height - top);
  std::vector<double> reference(rows * length);
  std::vector<double> actual(length);
  expected.rows(inputs, top, reference);
  const std::vector terms = allowance.terms(top, reference.size());
  std::uint64_t passedOver = 0;
  for (std::size_t row = 0; row < rows; ++row) {
    readChannels(type, result.row(top + row), actual);
    std::size_t uncounted = 0;  // The row's first pixel that has not been counted.
    for (std::size_t i = 0; i < length; ++i) {
      const double right = reference[row * length + i];
      const double error = std::abs(actual[i] - right);
      // How far a NaN or an infinity spreads depends on the order of the arithmetic.
      if (std::isfinite(error) || std::isfinite(terms[row * length + i])) {
        visit((top + row) * length + i, actual[i], right, std::isnan(error) ? INFINITY : error,
              allowance.of(terms[row * length + i]));
      } else if (i / channels >= uncounted) {
        ++passedOver;
        uncounted = i / channels + 1;
      }
    }
  }
  return passedOver;
}

Mismatch mismatchOf(const Frame& result, Inputs inputs, const Reference& expected,
                    const Allowance& allowance) {
  const Size size = result.size();
  const std::size_t channels = channelCount(result.shape().pixel);
  std::vector<float> errors(size.pixels());
  std::string first;
  for (std::size_t top = 0; top < size.height; top += referenceBand) {
    forEachError(
        result, inputs, expected, allowance, top,
        [&](std::size_t index, double actual, double right, double error, double allowed) {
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

Check checkCalculated(const Reference& expected, const Frame& result, Inputs inputs,
                      Tolerance tolerance, ThreadPool& threads) {
  const Allowance allowance(expected, result.shape().pixel, inputs, tolerance, threads);
  std::vector<double> largest(divideUp(result.size().height, referenceBand));
  std::atomic<std::uint64_t> notCompared = 0;
  std::atomic<bool> wrong = false;
  threads.forEach(largest.size(), [&](std::size_t index) {
    double own = 0;
    notCompared += forEachError(result, inputs, expected, allowance, index * referenceBand,
                                [&](std::size_t, double, double, double error, double allowed) {
                                  own = std::max(own, error);
                                  if (error > allowed) wrong = true;
                                });
    largest[index] = own;
  });
  if (!wrong) return {std::nullopt, std::ranges::max(largest), notCompared};
  return {mismatchOf(result, inputs, expected, allowance)};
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
