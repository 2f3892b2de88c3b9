#include "core/base/selection.hpp"

#include <algorithm>
#include <cmath>

namespace clferry {
namespace {

Millis selectInPlace(std::span<Nanos> times, double rank) {
  const auto below = times.begin() + static_cast<std::ptrdiff_t>(rank);
  std::ranges::nth_element(times, below);
  const Millis low = *below;
  if (below + 1 == times.end()) return low;
  return low + (*std::min_element(below + 1, times.end()) - low) * (rank - std::floor(rank));
}

}  // namespace

std::vector<Nanos> thinned(std::span<const Nanos> times, std::size_t most) {
  std::vector<Nanos> few(std::min(times.size(), most));
  for (std::size_t i = 0; i < few.size(); ++i) few[i] = times[i * times.size() / few.size()];
  return few;
}

// A million times are not copied, as in Floyd and Rivest's selection: a few of them tell where to
// look, and one pass collects what is there.
Millis timeAtRank(std::span<const Nanos> times, double rank) {
  constexpr std::size_t few = 8192;
  if (times.size() > 4 * few) {
    auto sketch = thinned(times, few);
    const auto boundAt = [&](double offset) {
      const double at = rank / static_cast<double>(times.size()) * few + offset;
      if (at < 0 || at >= few) return at < 0 ? Nanos::min() : Nanos::max();
      return std::chrono::round<Nanos>(selectInPlace(sketch, std::floor(at)));
    };
    const Interval<Nanos> bounds{boundAt(-160), boundAt(160)};
    std::vector<Nanos> inside;
    std::size_t under = 0;
    for (const Nanos time : times) {
      under += time < bounds.low ? 1U : 0U;
      if (std::clamp(time, bounds.low, bounds.high) == time) inside.push_back(time);
    }
    const double rest = rank - static_cast<double>(under);
    if (rest >= 0 && rest + 1 <= static_cast<double>(inside.size())) {
      return selectInPlace(inside, rest);
    }
  }
  std::vector all(times.begin(), times.end());
  return selectInPlace(all, rank);
}

}  // namespace clferry
