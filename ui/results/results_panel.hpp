#pragma once

#include <QWidget>

#include "core/model/results.hpp"

class QLabel;
class QTreeView;

namespace clferry {

class ResultsModel;

/// The ranked table, with one sentence of findings above it and the limits below.
class ResultsPanel : public QWidget {
  Q_OBJECT

 public:
  ResultsPanel();

  void showResults(const Results& results, const Run& run, std::size_t chosenCase);

 Q_SIGNALS:
  /// By the user.
  void caseChosen(std::size_t caseIndex);

 private:
  void sizeColumns();

  ResultsModel* model_;
  QLabel* finding_;
  QTreeView* table_;
  QLabel* footnote_;
  bool updating_ = false;
};

}  // namespace clferry
