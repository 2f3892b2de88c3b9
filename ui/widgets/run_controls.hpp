#pragma once

#include <QWidget>

#include "core/model/run.hpp"

class QLabel;
class QProgressBar;
class QPushButton;

namespace clferry {

class DeviceSurvey;

/// The button that starts a measurement and turns into Stop, and the progress under it. It can be
/// pressed once the survey has found a device.
class RunControls : public QWidget {
  Q_OBJECT

 public:
  explicit RunControls(const DeviceSurvey& survey, QString verb = "Run");

  void setRunning(bool running);
  void setStatus(const QString& text);
  void showProgress(double fraction, const QString& status);
  void showRun(const Run& run);

  // F5 and Escape, for a menu. They work wherever the controls are on show.
  [[nodiscard]] QAction* runAction() const { return run_; }
  [[nodiscard]] QAction* stopAction() const { return stop_; }

 Q_SIGNALS:
  void runAsked();
  void stopAsked();

 private:
  void follow(const DeviceSurvey& survey);
  void showState();

  QString verb_;
  QPushButton* button_;
  QProgressBar* bar_;
  QLabel* status_;
  QAction* run_;
  QAction* stop_;
  bool hasDevice_ = false;
  bool running_ = false;
};

}  // namespace clferry
