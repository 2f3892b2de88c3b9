#pragma once

#include <QWidget>

#include "core/model/run.hpp"

class QLabel;
class QProgressBar;
class QPushButton;

namespace clferry {

/// The Run button, which turns into Stop, and the progress under it.
class RunControls : public QWidget {
  Q_OBJECT

 public:
  RunControls();

  void setRunning(bool running);
  void setStatus(const QString& text);
  void showRun(const Run& run);
  [[nodiscard]] QPushButton* button() const { return button_; }

 Q_SIGNALS:
  void runAsked();
  void stopAsked();

 private:
  QPushButton* button_;
  QProgressBar* bar_;
  QLabel* status_;
  bool running_ = false;
};

}  // namespace clferry
