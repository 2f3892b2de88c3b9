#include "core/engine/reference.hpp"

#include <cmath>
#include <numeric>

namespace clferry {
namespace {

std::size_t clampTo(std::ptrdiff_t index, std::size_t count) {
  return static_cast<std::size_t>(
      std::clamp<std::ptrdiff_t>(index, 0, static_cast<std::ptrdiff_t>(count) - 1));
}

double valueNear(const Frame& frame, std::ptrdiff_t x, std::ptrdiff_t y, std::size_t channel) {
  return frame.value(clampTo(x, frame.size().width), clampTo(y, frame.size().height), channel);
}

void addScaled(std::span<double> sum, std::span<const double> values, double weight) {
  for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += weight * values[i];
}

void convolveRows(const Frame& source, std::uint32_t radius, std::size_t top,
                  std::span<double> values) {
  const std::vector weights = gaussianWeights(radius);
  const auto weight = [&](std::size_t tap) {
    return weights[tap < radius ? radius - tap : tap - radius];
  };
  const std::size_t channels = channelCount(source.shape().pixel);
  const std::size_t length = source.size().width * channels;
  const std::size_t rows = values.size() / length;
  const std::size_t taps = 2 * std::size_t{radius} + 1;
  const std::size_t margin = radius * channels;

  // Down the columns: each source row adds itself to the rows within its reach.
  std::ranges::fill(values, 0);
  std::vector<double> padded(length + 2 * margin);
  const auto line = std::span(padded).subspan(margin, length);
  for (std::size_t i = 0; i < rows + taps - 1; ++i) {
    const auto y = static_cast<std::ptrdiff_t>(top + i) - radius;
    readChannels(source.shape().pixel, source.row(clampTo(y, source.size().height)), line);
    for (std::size_t row = i < taps ? 0 : i - taps + 1; row <= std::min(i, rows - 1); ++row) {
      addScaled(values.subspan(row * length, length), line, weight(i - row));
    }
  }
  // Along the rows.
  for (std::size_t row = 0; row < rows; ++row) {
    const auto result = values.subspan(row * length, length);
    std::ranges::copy(result, line.begin());
    for (std::size_t i = 0; i < margin; ++i) {
      padded[i] = line[i % channels];
      padded[margin + length + i] = line[length - channels + i % channels];
    }
    std::ranges::fill(result, 0);
    for (std::size_t tap = 0; tap < taps; ++tap) {
      addScaled(result, std::span(padded).subspan(tap * channels), weight(tap));
    }
  }
}

double sampled(const Frame& source, std::size_t x, std::size_t y, std::size_t channel) {
  // Pixel i has its centre at i here, so the frame's centre is half a pixel short of half its side.
  const double middleX = (source.size().width - 1) / 2.0;
  const double middleY = (source.size().height - 1) / 2.0;
  const double dx = static_cast<double>(x) - middleX;
  const double dy = static_cast<double>(y) - middleY;
  const double u = middleX + Warp::cos * dx - Warp::sin * dy;
  const double v = middleY + Warp::sin * dx + Warp::cos * dy;
  const auto left = static_cast<std::ptrdiff_t>(std::floor(u));
  const auto upper = static_cast<std::ptrdiff_t>(std::floor(v));
  const auto mix = [](double a, double b, double share) { return a * (1 - share) + b * share; };
  const auto along = [&](std::ptrdiff_t row) {
    return mix(valueNear(source, left, row, channel), valueNear(source, left + 1, row, channel),
               u - static_cast<double>(left));
  };
  return mix(along(upper), along(upper + 1), v - static_cast<double>(upper));
}

double averaged(const Frame& source, Reads reads, std::size_t x, std::size_t y,
                std::size_t channel) {
  if (reads == Reads::columns) std::swap(x, y);
  const Size patch = patchOf(reads);
  const auto left = static_cast<std::ptrdiff_t>(x) - patch.width / 2;
  const auto upper = static_cast<std::ptrdiff_t>(y) - patch.height / 2;
  double sum = 0;
  for (std::ptrdiff_t down = 0; down < patch.height; ++down) {
    for (std::ptrdiff_t across = 0; across < patch.width; ++across) {
      sum += valueNear(source, left + across, upper + down, channel);
    }
  }
  return sum / static_cast<double>(patch.pixels());
}

}  // namespace

std::vector<double> gaussianWeights(std::uint32_t radius) {
  std::vector<double> weights;
  for (std::uint32_t i = 0; i <= radius; ++i)
    weights.push_back(std::exp(-2.0 * i * i / radius / radius));
  const double sum = 2 * std::reduce(weights.begin(), weights.end()) - weights[0];
  for (double& weight : weights) weight /= sum;
  return weights;
}

void referenceRows(const Frame& source, Work work, const Settings& settings, std::size_t top,
                   std::span<double> values) {
  if (work == Work::convolve) {
    convolveRows(source, settings.radius.value_or(defaultRadius), top, values);
    return;
  }
  const std::size_t channels = channelCount(source.shape().pixel);
  const std::size_t width = resultShape(work, settings).size.width;
  const Reads reads = settings.reads.value_or(Reads::rows);
  for (std::size_t y = top, i = 0; i < values.size(); ++y) {
    for (std::size_t x = 0; x < width; ++x) {
      for (std::size_t channel = 0; channel < channels; ++channel) {
        values[i++] = work == Work::sample ? sampled(source, x, y, channel)
                                           : averaged(source, reads, x, y, channel);
      }
    }
  }
}

}  // namespace clferry
