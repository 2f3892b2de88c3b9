#include "ui/widgets/run_controls.hpp"

#include <QAction>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QVBoxLayout>

#include "core/model/results/result_text.hpp"
#include "ui/appearance.hpp"
#include "ui/background/device_survey.hpp"
#include "ui/labels.hpp"

namespace clferry {
namespace {

constexpr const char* lookingForDevices = "Looking for devices";

}  // namespace

RunControls::RunControls(const DeviceSurvey& survey, QString verb)
    : verb_(std::move(verb)),
      button_(new QPushButton),
      bar_(new QProgressBar),
      status_(hintLabel("status")),
      run_(addAction("&" + verb_, QKeySequence("F5"), this, &RunControls::runAsked)),
      stop_(addAction("&Stop", QKeySequence("Esc"), this, &RunControls::stopAsked)) {
  button_->setObjectName("run");
  scaleFont(*button_, 1.2, QFont::Bold);
  button_->setMinimumHeight(button_->fontMetrics().height() * 2);
  button_->setAutoDefault(true);
  bar_->setRange(0, 1000);
  bar_->setTextVisible(false);
  bar_->setFixedHeight(8);
  bar_->setAccessibleName("Progress");
  status_->setAlignment(Qt::AlignHCenter | Qt::AlignTop);
  status_->setFixedHeight(status_->fontMetrics().lineSpacing() * 2);
  status_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  setFocusProxy(button_);

  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->addWidget(button_);
  layout->addWidget(bar_);
  layout->addWidget(status_);
  connect(button_, &QPushButton::clicked, this, [this] { (running_ ? stop_ : run_)->trigger(); });
  follow(survey);
  showState();
}

void RunControls::follow(const DeviceSurvey& survey) {
  connect(&survey, &DeviceSurvey::started, this, [this] {
    hasDevice_ = false;
    setStatus(lookingForDevices);
    showState();
  });
  connect(&survey, &DeviceSurvey::finished, this, [this, &survey] {
    hasDevice_ = survey.hasDevice();
    // A saved run may have been opened meanwhile.
    if (status_->text() == lookingForDevices) setStatus(hasDevice_ ? "" : "No OpenCL device");
    showState();
    if (hasDevice_ && isVisible()) setFocus();
  });
}

void RunControls::setRunning(bool running) {
  running_ = running;
  showState();
  if (running) setFocus();
}

void RunControls::showState() {
  run_->setEnabled(hasDevice_ && !running_);
  stop_->setEnabled(running_);
  button_->setEnabled(hasDevice_ || running_);
  button_->setText(running_ ? "Stop" : verb_);
  button_->setToolTip(running_ ? "Stop, and keep what was measured (Esc)" : "Measure (F5)");
}

void RunControls::setStatus(const QString& text) { status_->setText(text); }

void RunControls::showProgress(double fraction, const QString& status) {
  bar_->setValue(qRound(fraction * bar_->maximum()));
  setStatus(status);
}

void RunControls::showRun(const Run& run) {
  showProgress(run.finished() ? 0 : run.progress().fraction, qtText(statusOf(run)));
}

}  // namespace clferry
