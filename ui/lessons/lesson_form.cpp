#include "ui/lessons/lesson_form.hpp"

#include <QLineEdit>
#include <QPushButton>

#include "ui/lessons/steps.hpp"

namespace clferry {

LessonForm::LessonForm(LessonState& state, const DeviceFields& devices,
                       const std::function<void()>& run)
    : state_(&state),
      devices_(&devices),
      setUp_(hintLabel("setUp")),
      full_(new QCheckBox("F&ull size and count")),
      changes_(textField("changes", "Nothing",
                         "Options as for 'clferry run', such as --size 512 --pixel u8")) {
  full_->setObjectName("full");
  changes_->setClearButtonEnabled(true);
  QPushButton* recordings = stepButton("recordings", "&Go On with the Recordings");
  recordings->setToolTip("See the verdicts of the recorded runs, without a run of your own");
  QFormLayout* form = formOf(this);
  form->addRow("Set-up", setUp_);
  form->addRow("", full_);
  form->addRow("Ch&ange", changes_);
  form->addItem(new QSpacerItem(0, 8));
  form->addRow(recordings);

  connect(&state, &LessonState::opened, this, [this, recordings] {
    const Lesson& lesson = state_->sheet()->lesson;
    changes_->clear();
    full_->setChecked(false);
    full_->setEnabled(!lesson.optionsInFull.empty());
    recordings->setEnabled(!lesson.recordings.empty());
    showSetUp();
  });
  connect(&devices, &DeviceFields::changed, this, &LessonForm::showSetUp);
  connect(full_, &QCheckBox::toggled, this, &LessonForm::showSetUp);
  connect(changes_, &QLineEdit::returnPressed, this, run);
  connect(recordings, &QPushButton::clicked, &state, &LessonState::revealRecordings);
}

void LessonForm::suggest(const QString& changes) { changes_->setText(changes); }

OptionValues LessonForm::scale() const {
  return full_->isChecked() ? state_->sheet()->lesson.optionsInFull : OptionValues();
}

OptionValues LessonForm::changes() const {
  OptionValues options = parseOptions(changes_->text().toStdString());
  options.merge(scale());
  return options;
}

void LessonForm::showSetUp() {
  if (state_->sheet() == nullptr) return;
  const DeviceInfo* device = devices_->device();
  setUp_->setText(qtText(describe(
      optionsFor(state_->sheet()->lesson, device == nullptr ? DeviceInfo() : *device, scale()))));
}

}  // namespace clferry
