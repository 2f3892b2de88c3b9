#pragma once

#include <QWidget>

#include "ui/lessons/classroom.hpp"
#include "ui/settings/device_fields.hpp"

class QLineEdit;
class QPushButton;

namespace clferry {

class ChartView;
class RunControls;

/// The device, what the student changes, and the run as it goes.
class RunPage : public QWidget {
 public:
  explicit RunPage(Classroom& room);

  void suggest(const QString& changes);

 private:
  void layOut();
  void showLesson();
  void showRun(const Run& run);
  void updateControls();

  Classroom* room_;
  DeviceFields devices_;
  QWidget* settings_;
  QLabel* setUp_;
  QCheckBox* full_;
  QLineEdit* changes_;
  RunControls* controls_;
  QPushButton* recordings_;
  ChartView* chart_;
};

}  // namespace clferry
