#pragma once

#include <set>

#include "core/analysis/changes/named_run.hpp"
#include "core/analysis/charts/chart_data.hpp"

namespace clferry {

/// More runs than this are drawn as a distribution.
inline constexpr std::size_t mostRunsOverlaid = 8;

/// What the user looks at, among several runs.
struct Focus {
  std::size_t run = 0;
  std::size_t caseIndex = 0;  ///< In that run.
  std::size_t baseline = 0;
};

/// The chart of the run in focus, with the same cases of all the others. Colours stand for runs.
ChartData chartOf(ChartKind kind, NamedRuns runs, Focus focus);

/// What can be hidden, by `seriesName`.
std::vector<std::string> seriesOf(const ChartData& chart);
ChartData withoutSeries(ChartData chart, const std::set<std::string>& hidden);

}  // namespace clferry
