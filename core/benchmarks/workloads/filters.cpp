#include "core/benchmarks/workloads/filters.hpp"

#include <cmath>
#include <numeric>

namespace clferry {
namespace {

std::size_t clampTo(std::ptrdiff_t index, std::size_t count) {
  return static_cast<std::size_t>(
      std::clamp<std::ptrdiff_t>(index, 0, static_cast<std::ptrdiff_t>(count) - 1));
}

void addScaled(std::span<double> sum, std::span<const double> values, double weight) {
  for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += weight * values[i];
}

/// A separable filter. Each direction has its centre's weight first, and is symmetric.
struct Filter {
  std::vector<double> across;
  std::vector<double> down;
  bool turned = false;  ///< It works on the frame's transpose.
};

double weightOf(std::span<const double> half, std::size_t tap) {
  const std::size_t radius = half.size() - 1;
  return half[tap < radius ? radius - tap : tap - radius];
}

/// A row of the frame, or of its transpose.
void readLine(const Frame& frame, bool turned, std::ptrdiff_t index, std::span<double> line) {
  const auto [size, pixel] = frame.shape();
  if (!turned) return readChannels(pixel, frame.row(clampTo(index, size.height)), line);
  const std::size_t x = clampTo(index, size.width);
  const std::size_t channels = channelCount(pixel);
  for (std::size_t y = 0; y < size.height; ++y) {
    readChannels(pixel, frame.pixel(x, y), line.subspan(y * channels, channels));
  }
}

void filterRows(const Filter& filter, Inputs inputs, std::size_t top, std::span<double> values) {
  const Frame& source = inputs[0];
  const std::size_t channels = channelCount(source.shape().pixel);
  const std::size_t length =
      (filter.turned ? source.size().height : source.size().width) * channels;
  const std::size_t rows = values.size() / length;
  const std::size_t margin = (filter.across.size() - 1) * channels;
  std::vector<double> padded(length + 2 * margin);
  const auto line = std::span(padded).subspan(margin, length);

  // Down the columns: each line adds itself to the rows within its reach.
  std::ranges::fill(values, 0);
  const std::size_t taps = 2 * filter.down.size() - 1;
  for (std::size_t i = 0; i < rows + taps - 1; ++i) {
    readLine(source, filter.turned,
             static_cast<std::ptrdiff_t>(top + i) - std::ssize(filter.down) + 1, line);
    for (std::size_t row = i < taps ? 0 : i - taps + 1; row <= std::min(i, rows - 1); ++row) {
      addScaled(values.subspan(row * length, length), line, weightOf(filter.down, i - row));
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
    for (std::size_t tap = 0; tap < 2 * filter.across.size() - 1; ++tap) {
      addScaled(result, std::span(padded).subspan(tap * channels), weightOf(filter.across, tap));
    }
  }
}

void samplePixel(const Frame& source, std::size_t x, std::size_t y, std::span<double> channels) {
  // Pixel i has its centre at i here, so the frame's centre is half a pixel short of half its side.
  const auto [width, height, depth] = source.size();
  const double dx = static_cast<double>(x) - (width - 1) / 2.0;
  const double dy = static_cast<double>(y) - (height - 1) / 2.0;
  const double u = (width - 1) / 2.0 + Warp::cos * dx - Warp::sin * dy;
  const double v = (height - 1) / 2.0 + Warp::sin * dx + Warp::cos * dy;
  const auto left = static_cast<std::ptrdiff_t>(std::floor(u));
  const auto upper = static_cast<std::ptrdiff_t>(std::floor(v));
  std::ranges::fill(channels, 0);
  for (const std::ptrdiff_t row : {upper, upper + 1}) {
    for (const std::ptrdiff_t column : {left, left + 1}) {
      const double weight = (1 - std::abs(u - static_cast<double>(column))) *
                            (1 - std::abs(v - static_cast<double>(row)));
      const auto pixel = source.pixel(clampTo(column, width), clampTo(row, height));
      for (std::size_t i = 0; i < channels.size(); ++i) {
        channels[i] += weight * readChannel(source.shape().pixel, pixel, i);
      }
    }
  }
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

Reference gaussianReference(std::uint32_t radius) {
  const std::vector weights = gaussianWeights(radius);
  return {std::bind_front(filterRows, Filter{weights, weights}), 16 + 4 * std::size_t{radius}};
}

Reference meanReference(Reads reads) {
  const bool turned = reads == Reads::columns;
  const Size patch = patchOf(turned ? Reads::rows : reads);
  const auto even = [](std::uint32_t taps) { return std::vector(taps / 2 + 1, 1.0 / taps); };
  return {std::bind_front(filterRows, Filter{even(patch.width), even(patch.height), turned})};
}

Reference warpReference(Shape shape) {
  const auto rows = [shape](Inputs inputs, std::size_t top, std::span<double> values) {
    const std::size_t channels = channelCount(shape.pixel);
    for (std::size_t y = top; !values.empty(); ++y) {
      for (std::size_t x = 0; x < shape.size.width; ++x, values = values.subspan(channels)) {
        samplePixel(inputs[0], x, y, values.first(channels));
      }
    }
  };
  // A position that is off by this share of a pixel, over both axes, on the steepest slope.
  const auto shift = [shape](Tolerance tolerance) {
    return 4 * epsilonOf(shape.pixel) * std::max(shape.size.width, shape.size.height) +
           (tolerance == Tolerance::sampler ? 2.0 / 256 : 0);
  };
  return {.rows = rows, .slack = shift};
}

const Workload& workloads::convolve() {
  static const Workload workload{
      .name = "convolve",
      .results =
          [](const Settings& settings) {
            return std::vector{
                calculated(settings.shape, gaussianReference(settings[setting::radius]))};
          },
      .framesOnDevice = 4,
      .phases = {rowPass, columnPass, transposePass, secondRowPass, transposeBack}};
  return workload;
}

const Workload& workloads::sample() {
  static const Workload workload{
      "sample", [](const Settings& settings) {
        return std::vector{calculated(settings.shape, warpReference(settings.shape))};
      }};
  return workload;
}

const Workload& workloads::average() {
  static const Workload workload{
      "average", [](const Settings& settings) {
        const Reads reads = settings[setting::reads].value_or(Reads::rows);
        const bool turned = reads == Reads::columns;
        auto result =
            calculated(turned ? settings.shape.transposed() : settings.shape, meanReference(reads));
        result.turned = turned;
        return std::vector{result};
      }};
  return workload;
}

}  // namespace clferry
