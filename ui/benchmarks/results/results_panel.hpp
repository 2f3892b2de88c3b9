#pragma once

#include <QWidget>

#include "core/analysis/changes/changes.hpp"
#include "ui/benchmarks/open_runs.hpp"

class QLabel;

namespace clferry {

class TableView;

/// The ranked table, with the small print.
class ResultsPanel : public QWidget {
  Q_OBJECT

 public:
  ResultsPanel();

  /// The run on show; against the baseline, unless `changes` is null.
  void showResults(const OpenRuns& runs, const Changes* changes);
  /// Selects their rows, until another is chosen.
  void mark(std::span<const std::size_t> cases);

 Q_SIGNALS:
  /// By the user.
  void caseChosen(std::size_t caseIndex);

 private:
  QLabel* caveats_;
  TableView* table_;
  QLabel* footnote_;
};

}  // namespace clferry
