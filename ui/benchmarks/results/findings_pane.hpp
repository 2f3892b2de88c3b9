#pragma once

#include <QListWidget>

#include "core/analysis/findings/finding_rules.hpp"

namespace clferry {

/// The ranked findings of a run, then the leader of each group. Choosing one names its rows.
class FindingsPane : public QListWidget {
  Q_OBJECT

 public:
  FindingsPane();

  void showFindings(const Run& run, const Results& results);

 Q_SIGNALS:
  void casesChosen(const std::vector<std::size_t>& cases);

 private:
  std::vector<Finding> findings_;
};

}  // namespace clferry
