#pragma once

#include <QWidget>

#include "ui/benchmarks/open_runs.hpp"

class QLabel;
class QTreeView;

namespace clferry {

class ResultsModel;

/// The ranked table, with one sentence of findings above it and the limits below.
class ResultsPanel : public QWidget {
  Q_OBJECT

 public:
  ResultsPanel();

  /// While no run is on show: says what can be done with these devices.
  void invite(const Inventory& inventory);
  /// The run on show; against the baseline, unless that is itself.
  void showResults(const OpenRuns& runs);
  /// Hides the table, and gives its room away.
  void showAnswerOnly(bool only);
  /// Selects their rows, until another is chosen.
  void mark(std::span<const std::size_t> cases);

 Q_SIGNALS:
  /// By the user.
  void caseChosen(std::size_t caseIndex);

 private:
  void sizeColumns();
  void widenColumns();
  void showColumns(bool compared, const Results& results);

  ResultsModel* model_;
  QLabel* finding_;
  QLabel* caveats_;
  QTreeView* table_;
  QLabel* footnote_;
  /// The finished run and the baseline that the columns were last widened for.
  std::pair<const Run*, const Run*> widenedFor_;
  bool updating_ = false;
};

}  // namespace clferry
