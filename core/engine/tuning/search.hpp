#pragma once

#include <functional>
#include <vector>

#include "core/base/units.hpp"

namespace clferry {

/// Ways to do one thing, of which a set-up is to choose the fastest.
struct Search {
  std::size_t variants = 0;
  /// Runs a variant once, and gives its time.
  std::function<Nanos(std::size_t variant)> time;
  /// After two rounds, no other begins once this much has passed.
  Nanos budget{};
  /// It may throw to stop.
  std::function<void()> afterRound = [] {};
};

/// The variants' numbers. They take turns as a run's racing cases do, and are dropped by the same
/// rule, so that a drift of the machine favours none of them.
std::vector<std::size_t> fastestFirst(const Search& search);

}  // namespace clferry
