#include "ui/lessons/run_page.hpp"

#include <QAction>
#include <QLineEdit>
#include <QPushButton>

#include "ui/charts/chart_view.hpp"
#include "ui/lessons/page.hpp"
#include "ui/widgets/run_controls.hpp"

namespace clferry {

RunPage::RunPage(Classroom& room)
    : room_(&room),
      settings_(new QWidget),
      setUp_(hintLabel("setUp")),
      full_(new QCheckBox("&Full size and count")),
      changes_(textField("changes", "Nothing",
                         "Options as for 'clferry run', such as --size 512 --pixel u8")),
      controls_(new RunControls(room.survey())),
      recordings_(pageButton("recordings", "Go On with the &Recordings")),
      chart_(new ChartView) {
  full_->setObjectName("full");
  changes_->setClearButtonEnabled(true);
  recordings_->setToolTip("See the verdicts of the recorded runs, without a run of your own");
  layOut();
  setFocusProxy(controls_);

  connect(&room, &Classroom::opened, this, &RunPage::showLesson);
  connect(&room, &Classroom::progressed, this, &RunPage::showRun);
  connect(&room.survey(), &DeviceSurvey::finished, this,
          [this] { devices_.setInventory(room_->survey().inventory()); });
  connect(&devices_, &DeviceFields::changed, this, &RunPage::updateControls);
  connect(&room, &Classroom::runningChanged, this, [this](bool running) {
    controls_->setRunning(running);
    updateControls();
  });
  connect(full_, &QCheckBox::toggled, this, &RunPage::updateControls);
  connect(controls_, &RunControls::runAsked, this, [this] {
    room_->start(*devices_.device(),
                 full_->isChecked() ? Classroom::Scale::full : Classroom::Scale::lab,
                 changes_->text());
  });
  connect(changes_, &QLineEdit::returnPressed, controls_->runAction(), &QAction::trigger);
  connect(controls_, &RunControls::stopAsked, &room, &Classroom::stop);
  connect(recordings_, &QPushButton::clicked, &room, &Classroom::revealRecordings);
}

void RunPage::layOut() {
  auto* form = new QFormLayout(settings_);
  form->setContentsMargins(0, 0, 0, 0);
  devices_.addTo(*form);
  form->addRow("", full_);
  form->addRow("Set-up", setUp_);
  form->addRow("C&hange", changes_);
  auto* left = new QVBoxLayout;
  left->addWidget(settings_);
  left->addSpacing(12);
  left->addWidget(controls_);
  left->addStretch();
  left->addWidget(recordings_);
  auto* columns = new QHBoxLayout(this);
  columns->addLayout(left, 2);
  columns->addWidget(chart_, 5);
}

void RunPage::suggest(const QString& changes) { changes_->setText(changes); }

void RunPage::showLesson() {
  changes_->clear();
  full_->setChecked(false);
  chart_->setChartData({});
  if (devices_.device() != nullptr) controls_->setStatus({});
  updateControls();
}

void RunPage::showRun(const Run& run) {
  const Results results = resultsOf(run);
  controls_->showRun(run);
  chart_->setChartData(chartOf(ChartKind::comparison, run, results, defaultChoice(results)));
}

void RunPage::updateControls() {
  const Worksheet* sheet = room_->sheet();
  if (sheet == nullptr) return;
  const Lesson& lesson = sheet->lesson;
  const DeviceInfo* device = devices_.device();
  const OptionValues scale = full_->isChecked() ? lesson.optionsInFull : OptionValues();
  setUp_->setText(
      qtText(describe(optionsFor(lesson, device == nullptr ? DeviceInfo() : *device, scale))));
  full_->setEnabled(!lesson.optionsInFull.empty());
  settings_->setEnabled(!room_->running());
  recordings_->setEnabled(!room_->running() && !lesson.recordings.empty());
}

}  // namespace clferry
