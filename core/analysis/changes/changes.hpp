#pragma once

#include "core/analysis/changes/named_run.hpp"

namespace clferry {

/// One case in a baseline and in another run. It points into their results.
struct Change {
  const Result* before = nullptr;  ///< Null if the baseline lacks the case.
  const Result* after = nullptr;   ///< Null if the other run does.
  /// Where both have figures. The ratio is of the medians, and the interval allows for drift.
  std::optional<Comparison> comparison{};
  std::optional<double> machine{};  ///< The part of the ratio that is put down to the machine.
  std::optional<double> control{};  ///< The ratio of the control's times.

  [[nodiscard]] const Result& either() const { return after == nullptr ? *before : *after; }
};

/// A run against a baseline.
struct Changes {
  const NamedRun* baseline = nullptr;
  const NamedRun* run = nullptr;
  /// The run's cases in its plan's order, then those that only the baseline has.
  std::vector<Change> cases;
};

/// The baseline that was made on the same device, or else the first. There is at least one.
const NamedRun& baselineFor(const NamedRun& later, NamedRuns baselines);

Changes changesOf(const NamedRun& baseline, const NamedRun& run, double margin = defaultMargin);

/// Whether the two were made on the same kind of host and device, so that a shift of the control
/// is drift, and not the very difference that is asked about.
bool sameMachine(const Run& a, const Run& b);

/// Whether a chosen case is called slower and takes over `tolerance` longer, as a fraction; or any
/// case failed or was cancelled in the later run.
bool isRegression(const Change& change, double tolerance);

}  // namespace clferry
