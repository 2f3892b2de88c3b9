#pragma once

#include <optional>

#include "core/analysis/charts/chart_overlay.hpp"

namespace clferry {

/// What becomes of the runs that are open when more come.
enum class Earlier : std::uint8_t { closed, kept };

/// The runs that are open together: which is on show, which is the baseline, and the chosen row.
class OpenRuns {
 public:
  /// Shows the first of them that has something to be compared with. There must be at least one.
  void add(std::vector<NamedRun> runs, Earlier earlier);
  /// The chosen row stays chosen, if that run has it too.
  void show(std::size_t index);
  /// If that run is on show, it changes places with the old baseline.
  void setBaseline(std::size_t index);
  /// Unless it is the only one.
  void closeShown();
  /// With no name, it gets its usual one back.
  void renameShown(std::string name);
  void choose(std::size_t caseIndex) { chosen_ = caseIndex; }
  /// For a run that is still being measured.
  void updateLast() { runs_.back().results = resultsOf(*runs_.back().run); }

  [[nodiscard]] NamedRuns all() const { return runs_; }
  /// Null before the first.
  [[nodiscard]] const NamedRun* shown() const { return runs_.empty() ? nullptr : &runs_[shown_]; }
  /// Its row is the user's choice, or else the first that has samples.
  [[nodiscard]] Focus focus() const;
  /// The results on show. Where the charts' colours stand for runs, so do theirs.
  [[nodiscard]] Results rows() const;

 private:
  std::vector<NamedRun> runs_;
  std::size_t shown_ = 0;
  std::size_t baseline_ = 0;
  std::optional<std::size_t> chosen_;
};

}  // namespace clferry
