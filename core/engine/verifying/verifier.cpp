#include "core/engine/verifying/verifier.hpp"

#include <atomic>
#include <cmath>
#include <cstring>
#include <limits>

#include <fmt/format.h>

#include "core/engine/opencl/image_format.hpp"
#include "core/engine/verifying/calculated.hpp"
#include "core/engine/verifying/pattern.hpp"
#include "core/model/numbers.hpp"
#include "core/model/overloaded.hpp"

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

bool bandIsIdentical(const Frame& result, const Frame& source, Work work, std::size_t top) {
  if (work == Work::copy) {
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

bool poisoned(Pixel bytes) { return std::ranges::count(bytes, poisonByte) == std::ssize(bytes); }

/// `asPoison` says what a pixel that ought to hold poison should be.
std::string describeWrong(Pixel actual, Pixel expected, PixelType type, const char* asPoison) {
  return fmt::format("{} and should be {}",
                     poisoned(actual) ? "was never written" : "is " + formatPixel(type, actual),
                     poisoned(expected) ? asPoison : formatPixel(type, expected));
}

std::optional<Mismatch> comparePixels(const Frame& result, const Frame& source, Work work,
                                      Tolerance tolerance, const char* asPoison = "untouched") {
  const Size size = result.size();
  const PixelType type = result.shape().pixel;
  std::size_t wrong = 0;
  std::string first;
  const Frame difference({size, PixelType::f32}, [&](std::span<std::byte> errors) {
    for (std::size_t i = 0; i < size.pixels(); ++i) {
      const std::size_t x = i % size.width;
      const std::size_t y = i / size.width;
      const Pixel expected = work == Work::transpose ? source.pixel(y, x) : source.pixel(x, y);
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

}  // namespace

void Verifier::fillWithPoison(std::span<std::byte> bytes) {
  threads_->forEachPiece(bytes.size(), [&](std::size_t offset, std::size_t size) {
    std::ranges::fill(bytes.subspan(offset, size), poisonByte);
  });
}

Rows Verifier::poisonedScratch(Shape shape) {
  if (scratch_.bytes().size() < shape.bytes()) scratch_ = HostMemory(shape.bytes());
  fillWithPoison(scratch_.bytes().first(shape.bytes()));
  return rowsOf(scratch_.bytes(), shape);
}

// A driver that has stopped writing drops the poison too, and an older result would then pass for
// every later step's. A write that is lost, cut short or shifted shows in the first or last row.
std::optional<Mismatch> Verifier::poisonOnDevice(const DeviceFrame& frame) {
  const Shape shape = frame.shape();
  const Rows scratch = poisonedScratch(shape);
  frame.write(scratch).wait();
  if (frame.object()() == nullptr) return std::nullopt;  // No route writes SVM by this call.
  const auto took = [&](std::size_t y) {
    frame.read(scratch.part(y, 1), {0, y}).wait();
    return poisoned(scratch.row(y));
  };
  if (took(0) && took(shape.size.height - 1)) return std::nullopt;
  frame.read(scratch).wait();
  const Frame wanted(shape, [&](std::span<std::byte> bytes) { fillWithPoison(bytes); });
  return comparePixels({shape, scratch.bytes(), nullptr}, wanted, Work::copy, Tolerance::exact,
                       "overwritten");
}

std::optional<Mismatch> Verifier::poison(const Delivery& delivery) {
  std::optional<Mismatch> stale;
  const auto onDevice = [&](const DeviceFrame& frame) {
    if (!stale) stale = poisonOnDevice(frame);
  };
  std::ranges::for_each(delivery.intermediates, onDevice);
  std::visit(Overloaded{onDevice, [&](Rows rows) { fillWithPoison(rows.bytes()); },
                        [&](const Elsewhere& other) { other.write(poisonedScratch(other.shape)); }},
             delivery.place);
  return stale;
}

Frame Verifier::fetch(const Delivery& delivery, Shape shape) {
  if (const auto* rows = std::get_if<Rows>(&delivery.place); rows != nullptr && !rows->padded()) {
    return {shape, rows->bytes(), nullptr};
  }
  // Poisoned, or a read that does nothing would show the last good result.
  const Rows scratch = poisonedScratch(shape);
  std::visit(
      Overloaded{[&](const DeviceFrame& frame) { frame.asTheDeviceSeesIt().read(scratch).wait(); },
                 [&](Rows rows) { copyRows(rows, scratch); },
                 [&](const Elsewhere& other) { other.read(scratch); }},
      delivery.place);
  return {shape, scratch.bytes(), nullptr};
}

Check Verifier::check(const Frame& result, const Frame& source, const Expectation& expected) {
  if (calculates(expected.work)) return checkCalculated(result, source, expected, *threads_);
  if (const auto region = expected.settings.region) {
    return {compareRegion(result, source, *region, expected.settings.object == ObjectUse::reused)};
  }
  return {compare(result, source, expected.work, expected.tolerance)};
}

std::optional<Mismatch> Verifier::compareRegion(const Frame& result, const Frame& source,
                                                Region region, bool wasPoisoned) {
  const Shape shape = source.shape();
  const Frame expected(shape, [&](std::span<std::byte> bytes) {
    if (wasPoisoned) {
      fillWithPoison(bytes);
    } else {
      std::ranges::copy(result.bytes(), bytes.begin());
    }
    copyRows(rowsOf(source).within(region, shape.pixel),
             rowsOf(bytes, shape).within(region, shape.pixel));
  });
  return compare(result, expected, Work::copy, Tolerance::exact);
}

std::optional<Mismatch> Verifier::compare(const Frame& result, const Frame& source, Work work,
                                          Tolerance tolerance) {
  std::atomic<bool> identical = true;
  threads_->forEach(divideUp(result.size().height, band), [&](std::size_t index) {
    if (!bandIsIdentical(result, source, work, index * band)) identical = false;
  });
  if (identical) return std::nullopt;
  const bool floats = isFloatImage(result.shape().pixel);
  return comparePixels(result, source, work, floats ? tolerance : Tolerance::exact);
}

}  // namespace clferry
