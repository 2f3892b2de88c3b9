#include "core/model/statistics.hpp"

#include <cmath>
#include <numeric>

namespace clferry {
namespace {

/// The 97.5% point of Student's t: a table for few degrees, then its series in 1/degrees.
double studentT(double degrees) {
  constexpr std::array few{12.706, 4.303, 3.182, 2.776, 2.571};
  if (degrees < 5) {
    const double at = std::max(degrees, 1.0) - 1;
    const auto below = static_cast<std::size_t>(at);
    return std::lerp(few.at(below), few.at(below + 1), at - std::floor(at));
  }
  return 1.96 + (2.3723 + (2.8225 + 2.9 / degrees) / degrees) / degrees;
}

/// The factor from an estimate to either end of its 95% interval.
double reach(Uncertainty uncertainty) {
  return std::exp(studentT(uncertainty.degrees) * uncertainty.logError);
}

/// Welch's rule for the difference of two independent logarithms.
Uncertainty ofRatio(Uncertainty first, Uncertainty second) {
  const double a = first.logError * first.logError;
  const double b = second.logError * second.logError;
  if (a + b == 0) return {};
  return {std::sqrt(a + b), (a + b) * (a + b) / (a * a / first.degrees + b * b / second.degrees)};
}

}  // namespace

std::optional<Interval<Millis>> Estimate::interval() const {
  if (!uncertainty) return std::nullopt;
  return Interval<Millis>{median / reach(*uncertainty), median * reach(*uncertainty)};
}

std::optional<double> Estimate::margin() const {
  if (!uncertainty) return std::nullopt;
  return reach(*uncertainty) - 1;
}

Millis quantile(std::span<Nanos> times, double fraction) {
  const double at = fraction * static_cast<double>(times.size() - 1);
  const auto below = times.begin() + static_cast<std::ptrdiff_t>(at);
  std::ranges::nth_element(times, below);
  const Millis low = *below;
  if (below + 1 == times.end()) return low;
  return low + (*std::min_element(below + 1, times.end()) - low) * (at - std::floor(at));
}

Millis median(std::span<const Nanos> times) {
  std::vector copy(times.begin(), times.end());
  return quantile(copy, 0.5);
}

std::optional<Uncertainty> uncertaintyOf(std::span<const Millis> roundMedians) {
  const std::size_t count = roundMedians.size();
  if (count < 2) return std::nullopt;
  std::vector<double> logs(count);
  std::ranges::transform(roundMedians, logs.begin(), [](Millis m) { return std::log(m.count()); });
  std::ranges::sort(logs);

  // Tukey and McLaughlin's standard error: the outer fifths are pulled in to the rest, so one
  // disturbed round widens the interval no more than it moves the median.
  const std::size_t outer = count / 5;
  const double least = logs[outer];
  const double most = logs[count - 1 - outer];
  for (double& value : logs) value = std::clamp(value, least, most);
  const double mean = std::reduce(logs.begin(), logs.end()) / static_cast<double>(count);
  double squares = 0;
  for (const double value : logs) squares += (value - mean) * (value - mean);
  const auto kept = static_cast<double>(count - 2 * outer);

  // That is the error of a trimmed mean. A median scatters about a fifth more.
  constexpr double ofMedian = 1.2;
  return Uncertainty{ofMedian * std::sqrt(squares / (kept * (kept - 1))), kept - 1};
}

std::optional<Timing> timingOf(std::span<const Nanos> column,
                               std::span<const std::size_t> roundSizes) {
  if (column.empty()) return std::nullopt;
  std::vector<Nanos> times;
  times.reserve(column.size());
  std::vector<Millis> roundMedians;
  auto rest = column;
  for (const std::size_t size : roundSizes) {
    const std::size_t start = times.size();
    std::ranges::remove_copy(rest.first(size), std::back_inserter(times), Nanos{});
    rest = rest.subspan(size);
    if (times.size() > start) roundMedians.push_back(quantile(std::span(times).subspan(start), .5));
  }
  if (times.size() * 2 <= column.size()) return std::nullopt;
  const Millis total = std::accumulate(times.begin(), times.end(), Millis{});
  return Timing{.samples = times.size(),
                .estimate = {quantile(times, 0.5), uncertaintyOf(roundMedians)},
                .mean = total / static_cast<double>(times.size()),
                .minimum = std::ranges::min(times),
                .p95 = quantile(times, 0.95),
                .p99 = quantile(times, 0.99)};
}

Comparison compare(const Estimate& first, const Estimate& second, double margin) {
  const double ratio = first.median / second.median;
  if (!first.uncertainty || !second.uncertainty) return {ratio, {}, Verdict::inconclusive};
  const double factor = reach(ofRatio(*first.uncertainty, *second.uncertainty));
  const Interval<double> interval{ratio / factor, ratio * factor};
  const Interval<double> same{1 / (1 + margin), 1 + margin};
  Verdict verdict = Verdict::inconclusive;
  if (interval.low >= same.low && interval.high <= same.high) verdict = Verdict::same;
  if (interval.high < same.low) verdict = Verdict::faster;
  if (interval.low > same.high) verdict = Verdict::slower;
  return {ratio, interval, verdict};
}

}  // namespace clferry
