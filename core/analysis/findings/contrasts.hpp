#pragma once

#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "core/analysis/results/results.hpp"

namespace clferry {

/// Many pairs are searched for the largest effect, so a small one could be chance.
inline constexpr double searchMargin = 0.15;

/// Two cases that differ in one thing.
struct Contrast {
  const Result* subject = nullptr;
  const Result* baseline = nullptr;
  Comparison time;  ///< The subject's over the baseline's.

  /// The longer time over the shorter.
  [[nodiscard]] double factor() const;
  /// "1.00 ms against 6.30 ms at 2000×2000 f32"
  [[nodiscard]] std::string figures() const;
  /// "“Pinned” takes 1.00 ms against 6.30 ms for “Write”, at 2000×2000 f32, new objects"
  [[nodiscard]] std::string pair() const;
};

/// The cases whose medians have an interval, by their ids.
using Comparables = std::map<std::string, const Result*>;
Comparables comparablesOf(const Results& results);

/// `toBaseline` turns a case into the one that it is compared with, or says that it has none.
std::vector<Contrast> contrastsIn(const Comparables& cases,
                                  const std::function<bool(Case&)>& toBaseline);

/// Of those that are called faster or slower. Null if none is.
const Contrast* largestOf(std::span<const Contrast> contrasts);

}  // namespace clferry
