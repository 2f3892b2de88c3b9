#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/analysis/results/results.hpp"

// Advice is measured in up to three runs, or heats. Each leaves out the clear losers of the last,
// and spends the time that this saves on more samples of the rest.
namespace clferry::advice {

inline constexpr std::size_t mostHeats = 3;

struct Heat {
  Plan plan;
  Millis due{};      ///< When it is to end, counted from the start of the first heat.
  Millis allowed{};  ///< For all the heats.
  bool first = false;

  /// Past `due` it goes on, while time is allowed, until its routes can be compared. The first also
  /// goes on until another heat could make better use of the time.
  [[nodiscard]] bool outOfTime(const Run& run, Millis elapsed) const;
};

/// `all` is a Candidates's plan. Gives nothing once more measuring would not help, or would not
/// fit.
std::optional<Heat> nextHeat(const Plan& all, std::span<const Run> heats, Millis elapsed,
                             Millis allowed);

/// How one route stands after the heats so far.
struct Standing {
  /// Its failure in any heat, or else its figures in the last heat that could compare its routes.
  Result result;
  bool measured = false;             ///< It never failed, and its median has an interval.
  bool beaten = false;               ///< It was slower than a route that never failed.
  std::optional<Comparison> gain{};  ///< The plain write's time in that heat, over its own.
};

/// In the order of `all`.
std::vector<Standing> standingsOf(const Plan& all, std::span<const Run> heats);

}  // namespace clferry::advice
