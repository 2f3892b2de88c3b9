#pragma once

#include "core/base/statistics.hpp"
#include "core/trace/trace.hpp"

// Timing a whole program in turns, with and without fixes.
namespace clferry::trace {

/// How often the program runs in each way.
inline constexpr std::size_t turnsOfEach = 3;

/// Whether the traced program does what the fix needs.
bool couldGain(Fix fix, const Trace& trace);

/// No fix, then each alone, and then all together if there are several.
std::vector<FixSet> waysToTry(const FixSet& fixes);

/// The ways go forward and then back, so that a drift falls on all alike.
std::size_t wayOfTurn(std::size_t turn, std::size_t ways);

/// The program's runs with some fixes, against those without.
struct Trial {
  FixSet fixes;
  Estimate without;
  Estimate with;
  std::size_t runs = 0;  ///< Of both kinds.
  FixCounts work;        ///< In one run.
  bool endedAlike = true;

  [[nodiscard]] Comparison comparison() const { return compare(with, without); }
  [[nodiscard]] bool gains() const {
    return endedAlike && sumOf(work).calls > 0 && comparison().verdict == Verdict::faster;
  }
  [[nodiscard]] std::string text() const;
};

/// One for each other way, if there are turns with just the fixes of `base`.
std::vector<Trial> trialsOf(std::span<const Turn> turns, const FixSet& base = {});

}  // namespace clferry::trace
