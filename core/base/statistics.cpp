#include "core/base/statistics.hpp"

#include <cmath>
#include <numeric>

#include "core/base/selection.hpp"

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

/// A column of samples, in which zeroes mean "not measured" and sort first.
struct MeasuredTimes {
  explicit MeasuredTimes(std::span<const Nanos> times)
      : column(times), zeroes(static_cast<std::size_t>(std::ranges::count(times, Nanos{}))) {}

  [[nodiscard]] std::size_t count() const { return column.size() - zeroes; }
  [[nodiscard]] Millis at(double fraction) const {
    return timeAtRank(column,
                      static_cast<double>(zeroes) + fraction * static_cast<double>(count() - 1));
  }

  std::span<const Nanos> column;
  std::size_t zeroes;
};

/// Tukey and McLaughlin's trimmed mean of logarithms, and its standard error: the outer fifths are
/// pulled in to the rest, so one disturbed round widens the interval no more than it moves the
/// mean.
std::pair<double, Uncertainty> trimmedLogs(std::span<const Millis> times) {
  const std::size_t count = times.size();
  std::vector<double> logs(count);
  std::ranges::transform(times, logs.begin(), [](Millis m) { return std::log(m.count()); });
  std::ranges::sort(logs);
  const std::size_t outer = count / 5;
  const auto middle = std::span(logs).subspan(outer, count - 2 * outer);
  const auto kept = static_cast<double>(middle.size());
  const double centre = std::reduce(middle.begin(), middle.end()) / kept;

  const double least = middle.front();
  const double most = middle.back();
  for (double& value : logs) value = std::clamp(value, least, most);
  const double mean = std::reduce(logs.begin(), logs.end()) / static_cast<double>(count);
  double squares = 0;
  for (const double value : logs) squares += (value - mean) * (value - mean);
  return {centre, {std::sqrt(squares / (kept * (kept - 1))), kept - 1}};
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

Estimate Estimate::doubted(double factor) const {
  Estimate wider = *this;
  if (wider.uncertainty) wider.uncertainty->logError *= factor;
  return wider;
}

Millis quantile(std::span<const Nanos> times, double fraction) {
  return timeAtRank(times, fraction * static_cast<double>(times.size() - 1));
}

Millis median(std::span<const Nanos> times) { return quantile(times, 0.5); }

Estimate trimmedMeanOf(std::span<const Millis> roundTimes) {
  if (roundTimes.size() < 2) return {roundTimes.front()};
  const auto [centre, uncertainty] = trimmedLogs(roundTimes);
  return {Millis(std::exp(centre)), uncertainty};
}

std::pair<Estimate, Estimate> estimatesInTurns(std::span<const Millis> first,
                                               std::span<const Millis> second) {
  const Millis usual = trimmedMeanOf(second).median;
  std::vector<Millis> scaled(first.size());
  std::ranges::transform(first, second, scaled.begin(),
                         [usual](Millis a, Millis b) { return usual * (a / b); });
  const Estimate paired = trimmedMeanOf(scaled);
  // A lesson looks at this interval more than once, which the tenth more allows for.
  return {paired.doubted(1.1), {usual, Uncertainty()}};
}

std::optional<Uncertainty> uncertaintyOf(std::span<const Millis> roundMedians) {
  if (roundMedians.size() < 2) return std::nullopt;
  // A median scatters about a fifth more than a trimmed mean.
  const Uncertainty ofMean = trimmedLogs(roundMedians).second;
  return Uncertainty{1.2 * ofMean.logError, ofMean.degrees};
}

std::optional<Estimate> estimateOf(std::span<const Nanos> column,
                                   std::span<const std::size_t> roundSizes,
                                   std::size_t checkRounds) {
  const MeasuredTimes all(column);
  if (all.count() <= all.zeroes) return std::nullopt;
  std::vector<Millis> roundMedians;
  for (const std::size_t size : roundSizes) {
    // More samples would tell no better how far the round lies from the others.
    const auto few = thinned(column.first(size), 1000);
    if (const MeasuredTimes round(few); round.count() > 0) roundMedians.push_back(round.at(0.5));
    column = column.subspan(size);
  }
  Estimate estimate{all.at(0.5), uncertaintyOf(roundMedians)};
  const auto last = std::span(roundMedians).last(std::min(checkRounds, roundMedians.size()));
  if (auto checked = uncertaintyOf(last)) {
    checked->logError *=
        std::sqrt(static_cast<double>(last.size()) / static_cast<double>(roundMedians.size()));
    if (reach(*checked) > reach(estimate.uncertainty.value())) estimate.uncertainty = checked;
  }
  return estimate;
}

std::optional<Timing> timingOf(std::span<const Nanos> column,
                               std::span<const std::size_t> roundSizes, std::size_t checkRounds) {
  const auto estimate = estimateOf(column, roundSizes, checkRounds);
  if (!estimate) return std::nullopt;
  const MeasuredTimes all(column);
  double total = 0;
  Nanos least = Nanos::max();
  for (const Nanos time : column) {
    total += static_cast<double>(time.count());
    if (time != Nanos{}) least = std::min(least, time);
  }
  return Timing{.samples = all.count(),
                .estimate = *estimate,
                .mean = Millis(Nanos{1}) * total / static_cast<double>(all.count()),
                .minimum = least,
                .p95 = all.at(0.95),
                .p99 = all.at(0.99)};
}

Verdict verdictOf(Interval<double> ratio, double margin) {
  const Interval<double> same{1 / (1 + margin), 1 + margin};
  if (ratio.high < same.low) return Verdict::faster;
  if (ratio.low > same.high) return Verdict::slower;
  return ratio.low >= same.low && ratio.high <= same.high ? Verdict::same : Verdict::inconclusive;
}

Comparison compare(const Estimate& first, const Estimate& second, double margin) {
  const double ratio = first.median / second.median;
  if (!first.uncertainty || !second.uncertainty) return {ratio, {}, Verdict::inconclusive};
  const double factor = reach(ofRatio(*first.uncertainty, *second.uncertainty));
  const Interval<double> interval{ratio / factor, ratio * factor};
  return {ratio, interval, verdictOf(interval, margin)};
}

}  // namespace clferry
