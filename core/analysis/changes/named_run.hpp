#pragma once

#include <memory>

#include "core/analysis/results/results.hpp"

namespace clferry {

/// One of the runs that are open together.
struct NamedRun {
  explicit NamedRun(std::shared_ptr<const Run> from, std::string fileName = {});

  /// The row with that benchmark and those settings, if the run has one.
  [[nodiscard]] const Result* find(const Case& spec) const;

  std::shared_ptr<const Run> run;
  Results results;
  std::string file;  ///< Without folder or ending. Empty if the user did not name one.
  std::string name;
  std::string given{};  ///< The name that the user typed, if any.
};

using NamedRuns = std::span<const NamedRun>;

/// Names the runs by the first that tells them apart of file, device, both, and time.
void nameRuns(std::span<NamedRun> runs);

/// For the window: by the name that was given, or else by device if that tells them apart.
void nameRunsToShow(std::span<NamedRun> runs);

/// Where and how a run was made.
std::vector<Detail> circumstancesOf(const Run& run);

/// The circumstances that are not the same in all the runs, with their values in the runs' order.
std::vector<Detail> differencesOf(std::span<const Run* const> runs);

}  // namespace clferry
