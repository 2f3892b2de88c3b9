#include "ui/benchmarks/open_runs.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace clferry {

void OpenRuns::add(std::vector<NamedRun> runs, Earlier earlier) {
  if (earlier == Earlier::closed) *this = {};
  const std::size_t first = runs_.empty() && runs.size() > 1 ? 1 : runs_.size();
  std::ranges::move(runs, std::back_inserter(runs_));
  nameRunsToShow(runs_);
  show(first);
}

void OpenRuns::show(std::size_t index) {
  if (chosen_) {
    const Result* same = runs_.at(index).find(runs_[shown_].results.cases.at(*chosen_).spec);
    chosen_ = same == nullptr ? std::nullopt : std::optional(same->caseIndex);
  }
  shown_ = index;
}

void OpenRuns::setBaseline(std::size_t index) {
  const std::size_t before = std::exchange(baseline_, index);
  if (shown_ == index) show(before);
}

void OpenRuns::closeShown() {
  if (runs_.size() < 2) return;
  const std::size_t closed = shown_;
  show(closed + 1 < runs_.size() ? closed + 1 : closed - 1);
  runs_.erase(runs_.begin() + static_cast<std::ptrdiff_t>(closed));
  if (baseline_ == closed) baseline_ = 0;
  if (baseline_ > closed) --baseline_;
  if (shown_ > closed) --shown_;
  nameRunsToShow(runs_);
}

void OpenRuns::renameShown(std::string name) {
  runs_.at(shown_).given = std::move(name);
  nameRunsToShow(runs_);
}

Focus OpenRuns::focus() const {
  if (runs_.empty()) return {};
  return {shown_, chosen_.value_or(defaultChoice(runs_[shown_].results)), baseline_};
}

Results OpenRuns::rows() const {
  Results results = runs_.empty() ? Results() : runs_[shown_].results;
  if (runs_.size() < 2) return results;
  for (Result& row : results.cases) row.colour = runs_.size() > mostRunsOverlaid ? 1 : shown_;
  return results;
}

}  // namespace clferry
