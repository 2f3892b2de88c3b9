#pragma once

#include <QWidget>

class QComboBox;
class QPushButton;

namespace clferry {

class Workbench;

/// With several runs open: which one is in the table, and which is the baseline.
class RunBar : public QWidget {
 public:
  explicit RunBar(Workbench& workbench);

 private:
  void refresh();

  Workbench* workbench_;
  QComboBox* shown_;
  QComboBox* baseline_;
  QPushButton* close_;
};

}  // namespace clferry
