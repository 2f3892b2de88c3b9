#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/base/statistics.hpp"
#include "core/run/run.hpp"

namespace clferry {

/// The best copy on a case's path, at its size, by one clock.
struct Limit {
  std::size_t caseIndex = 0;
  Rate rate;
  double share = 0;  ///< The case's rate over the limit.
};

/// A case's figures by one clock. No ratio mixes two clocks.
struct Reading {
  Timing timing;
  std::optional<Rate> rate{};  ///< None for zero copy.
  std::optional<Limit> limit{};
};

struct Rank {
  std::size_t place = 0;  ///< From 1.
  bool tied = false;      ///< Another case has the same place: the comparison cannot part them.
};

struct StreamFigures {
  double framesPerSecond = 0;
  Millis latencyP50{};
  Millis latencyP99{};
};

/// The process's CPU time for a step, which adds up all of its threads.
struct CpuFigures {
  Estimate time;
  double cores = 0;  ///< How many were busy, on average.
};

/// One row. Only a case that is running, `ok` or `cancelled` has figures.
struct Result {
  std::size_t caseIndex = 0;
  Case spec;
  std::string label;  ///< Plain words that tell it from the other rows of its group.
  std::optional<Outcome> outcome{};
  std::string reason{};
  std::optional<StopRule> stopRule{};
  std::string variant{};
  Parameters parameters{};
  std::size_t route = 0;  ///< Counts the run's routes; one route keeps its number at every size.
  std::size_t colour = 0;
  Bytes bytes = 0;
  std::size_t rounds = 0;
  std::optional<Reading> wall{};
  std::optional<Reading> device{};
  std::string clockProblem{};
  std::optional<Millis> cold{};
  std::optional<Millis> handover{};  ///< The latency: a step without the reading of its result.
  std::optional<Millis> residentUse{};
  std::map<Phase, Millis> phases{};  ///< Medians, by the wall clock.
  std::optional<StreamFigures> stream{};
  std::optional<CpuFigures> cpu{};
  std::optional<double> error{};  ///< The largest, against the double-precision reference.
  std::uint64_t notCompared = 0;  ///< Pixels of its result that a NaN or an infinity had reached.
  bool againstBaseline = false;   ///< As in CaseFinished.
  bool zeroCopy = false;
  bool mayFitCache = false;
  std::optional<Rank> rank{};

  /// It gave wrong data or an error, crashed or timed out.
  [[nodiscard]] bool failed() const;
  /// Whether it rests on enough rounds to be compared.
  [[nodiscard]] bool hasInterval() const { return wall && wall->timing.estimate.uncertainty; }
  /// Whether more rounds would give it the rank that it lacks.
  [[nodiscard]] bool awaitsRank() const {
    return !rank && (wall || outcome.value_or(Outcome::cancelled) == Outcome::cancelled);
  }
};

/// Cases that do the same job with the same settings, fastest first; or the reference copies.
struct Group {
  std::string title;
  Role role = Role::chosen;
  std::vector<std::size_t> cases;
};

struct Results {
  std::vector<Result> cases;  ///< In the plan's order.
  std::vector<Group> groups;

  /// Whether every case is `ok` or `unsupported`.
  [[nodiscard]] bool allGood() const;
};

/// Whether two rows of a run are one benchmark with the same settings, whatever their sizes.
inline bool sameRoute(const Result& a, const Result& b) { return a.route == b.route; }

Results resultsOf(const Run& run);

}  // namespace clferry
