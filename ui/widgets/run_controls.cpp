#include "ui/widgets/run_controls.hpp"

#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QVBoxLayout>

#include "core/model/results/result_text.hpp"
#include "ui/labels.hpp"

namespace clferry {

RunControls::RunControls()
    : button_(new QPushButton), bar_(new QProgressBar), status_(hintLabel("status")) {
  button_->setObjectName("run");
  QFont font = button_->font();
  font.setBold(true);
  font.setPointSizeF(font.pointSizeF() * 1.2);
  button_->setFont(font);
  button_->setMinimumHeight(button_->fontMetrics().height() * 2);
  button_->setAutoDefault(true);
  bar_->setRange(0, 1000);
  bar_->setTextVisible(false);
  bar_->setFixedHeight(8);
  bar_->setAccessibleName("Progress");
  status_->setAlignment(Qt::AlignHCenter | Qt::AlignTop);
  status_->setFixedHeight(status_->fontMetrics().lineSpacing() * 2);

  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->addWidget(button_);
  layout->addWidget(bar_);
  layout->addWidget(status_);
  connect(button_, &QPushButton::clicked, this,
          [this] { Q_EMIT running_ ? stopAsked() : runAsked(); });
  setRunning(false);
}

void RunControls::setRunning(bool running) {
  running_ = running;
  button_->setText(running ? "Stop" : "Run");
  button_->setToolTip(running ? "Stop and keep what was measured (Esc)" : "Measure (F5)");
  if (running) button_->setFocus();
}

void RunControls::setStatus(const QString& text) { status_->setText(text); }

void RunControls::showRun(const Run& run) {
  const double fraction = run.finished() ? 0 : run.progress().fraction;
  bar_->setValue(static_cast<int>(fraction * bar_->maximum()));
  setStatus(qtText(statusOf(run)));
}

}  // namespace clferry
