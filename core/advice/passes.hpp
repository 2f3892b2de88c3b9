#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/analysis/results/results.hpp"

// Advice is measured in up to three passes, each a run. Each leaves out the clear losers of the
// last, and spends the time that this saves on more samples of the rest.
namespace clferry::advice {

inline constexpr std::size_t mostPasses = 3;

struct Pass {
  Plan plan;
  Millis due{};      ///< When it is to end, counted from the start of the first pass.
  Millis allowed{};  ///< For all the passes.
  bool first = false;

  /// Past `due` it goes on, while time is allowed, until its routes can be compared. The first also
  /// goes on until another pass could make better use of the time.
  [[nodiscard]] bool outOfTime(const Run& run, Millis elapsed) const;
};

/// `all` is a Candidates's plan. Gives nothing once more measuring would not help, or would not
/// fit.
std::optional<Pass> nextPass(const Plan& all, std::span<const Run> passes, Millis elapsed,
                             Millis allowed);

/// How one route stands after the passes so far.
struct Standing {
  /// Its failure in any pass, or else its figures in the last pass that could compare its routes.
  Result result;
  bool measured = false;             ///< It never failed, and its median has an interval.
  bool beaten = false;               ///< It was slower than a route that never failed.
  std::optional<Comparison> gain{};  ///< The plain write's time in that pass, over its own.
};

/// In the order of `all`.
std::vector<Standing> standingsOf(const Plan& all, std::span<const Run> passes);

}  // namespace clferry::advice
