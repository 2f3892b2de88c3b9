#pragma once

#include <QWidget>

class QComboBox;

namespace clferry {

class RunStore;

/// With several runs open: which one is in the table, and which is the baseline.
class RunBar : public QWidget {
 public:
  explicit RunBar(RunStore& store);

 private:
  void askForName();
  void refresh();

  RunStore* store_;
  QComboBox* shown_;
  QComboBox* baseline_;
};

}  // namespace clferry
