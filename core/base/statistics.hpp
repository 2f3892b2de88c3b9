#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include "core/base/names.hpp"
#include "core/base/units.hpp"

namespace clferry {

/// How far a median would move in another run, judged by how far it moved between rounds.
struct Uncertainty {
  double logError = 0;  ///< The standard error of the median's natural logarithm.
  double degrees = 1;   ///< The degrees of freedom behind it.
};

/// A median time. It has no uncertainty until it rests on two rounds.
struct Estimate {
  Millis median{};
  std::optional<Uncertainty> uncertainty{};

  /// The 95% interval.
  [[nodiscard]] std::optional<Interval<Millis>> interval() const;
  /// How far the interval reaches above the median, as a fraction of it.
  [[nodiscard]] std::optional<double> margin() const;
  /// The same median, with so many times the error.
  [[nodiscard]] Estimate doubted(double factor) const;
};

struct Timing {
  std::size_t samples = 0;
  Estimate estimate;
  Millis mean{};
  Millis minimum{};
  Millis p95{};
  Millis p99{};
};

/// Interpolates between the two nearest times. There must be at least one.
Millis quantile(std::span<const Nanos> times, double fraction);
Millis median(std::span<const Nanos> times);

/// The median of a few values, of which there is at least one.
template <class T>
T middleOf(std::vector<T> values) {
  std::ranges::sort(values);
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

/// Samples of one round share the machine's mood, so only whole rounds count as independent.
std::optional<Uncertainty> uncertaintyOf(std::span<const Millis> roundMedians);

/// The statistics of a column of samples, whose rounds hold `roundSizes` samples each. Zeroes mean
/// "not measured" and are left out; if they are the greater part there is no timing. The interval
/// is no narrower than the spread of the last `checkRounds` rounds makes it.
std::optional<Timing> timingOf(std::span<const Nanos> column,
                               std::span<const std::size_t> roundSizes,
                               std::size_t checkRounds = 0);
/// The same, where only the median is needed.
std::optional<Estimate> estimateOf(std::span<const Nanos> column,
                                   std::span<const std::size_t> roundSizes,
                                   std::size_t checkRounds = 0);

/// What rounds with these times, of which there is at least one, say of their typical time: the
/// mean of their logarithms without the outer fifths. It scatters less than their median.
Estimate trimmedMeanOf(std::span<const Millis> roundTimes);

/// Two times whose ratio is that of rounds that were taken side by side, at least two of each. What
/// slows both alike drops out, and all of the ratio's uncertainty is given to the first.
std::pair<Estimate, Estimate> estimatesInTurns(std::span<const Millis> first,
                                               std::span<const Millis> second);

enum class Verdict : std::uint8_t { same, faster, slower, inconclusive };
constexpr auto namesOf(Verdict) { return names("same", "faster", "slower", "inconclusive"); }

struct Comparison {
  double ratio = 1;  ///< Of the first time to the second.
  std::optional<Interval<double>> interval;
  Verdict verdict = Verdict::inconclusive;  ///< What the first is, against the second.
};

inline constexpr double defaultMargin = 0.05;

/// Whether a ratio's interval lies wholly within the margin (the same), wholly beyond it (faster or
/// slower), or neither.
Verdict verdictOf(Interval<double> ratio, double margin = defaultMargin);

/// The one comparison: the verdict on the ratio's 95% interval.
Comparison compare(const Estimate& first, const Estimate& second, double margin = defaultMargin);

}  // namespace clferry
