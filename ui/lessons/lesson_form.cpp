#include "ui/lessons/lesson_form.hpp"

namespace clferry {
namespace {

/// Its label, and the values to pick from.
std::pair<QString, QString> wordsFor(Option option) {
  if (const auto* own = std::get_if<AnySetting>(&option))
    return {qtText((*own)->label), joinedText((*own)->words, ',')};
  if (option == Option(FrameOption::size)) return {"Si&ze", "64,512,1920x1080,2000,4096"};
  if (option == Option(FrameOption::pixel)) return {"Pi&xel", qtText(nameList<PixelType>(","))};
  if (option == Option(RunOption::iterations)) return {"&Iterations", "auto,10,100,1000"};
  return {"Timeout", {}};
}

bool isOffered(Option option, const Lesson& lesson, const Catalog& catalog) {
  const std::set<Option> common{FrameOption::size, FrameOption::pixel, setting::object,
                                setting::radius, RunOption::iterations};
  if (lesson.kernel && option == Option(FrameOption::pixel)) return false;
  if (lesson.variation.options.contains(option) || lesson.optionsInFull.contains(option))
    return true;
  return common.contains(option) && !catalog.empty() && takesChange(lesson, option, catalog);
}

}  // namespace

LessonForm::LessonForm(LessonState& state, Session& session) : state_(&state), session_(&session) {
  for (const Option option : allOptions()) {
    const auto [label, values] = wordsFor(option);
    fields_[option] = typedOrPicked("lesson-" + qtText(infoOf(option).name),
                                    values.split(',', Qt::SkipEmptyParts));
    form_->addRow(label, fields_[option]);
  }
  QCheckBox* full =
      checkBox("full", "F&ull-length run",
               "With the size and iterations of the original question. It can take many minutes");
  QPushButton* recordings =
      pushButton("recordings", "&Go On Without Running",
                 "See the verdicts of the recorded runs, without a run of your own",
                 [&state] { state.revealRecordings(); });
  form_->addRow("", full);
  form_->addItem(new QSpacerItem(0, 8));
  form_->addRow(recordings);

  connect(&state, &LessonState::opened, this, [=, this] {
    const Lesson& lesson = state_->sheet()->lesson;
    showLesson();
    suggest({});
    full->setChecked(false);
    full->setEnabled(!lesson.optionsInFull.empty());
    recordings->setEnabled(!lesson.recordings.empty());
  });
  connect(&session.devices(), &DeviceFields::changed, this, &LessonForm::showLesson);
  connect(full, &QCheckBox::clicked, this, [this](bool on) {
    suggest(on ? state_->sheet()->lesson.optionsInFull : OptionValues());
  });
}

void LessonForm::suggest(const OptionValues& changes) {
  for (const auto& [option, field] : fields_)
    field->setCurrentText(qtText((changes.contains(option) ? changes : usual_).at(option)));
}

OptionValues LessonForm::changes() const {
  OptionValues changed;
  for (const auto& [option, field] : fields_) {
    const std::string typed = field->currentText().remove(' ').toLower().toStdString();
    if (typed.empty() || field->currentText() == qtText(usual_.at(option))) continue;
    Request trial;
    setOption(trial, option, typed);
    changed[option] = typed;
  }
  return changed;
}

void LessonForm::showLesson() {
  if (state_->sheet() == nullptr) return;
  const Lesson& lesson = state_->sheet()->lesson;
  const DeviceInfo* device = session_->devices().device();
  OptionValues own = optionsFor(lesson, device == nullptr ? DeviceInfo() : *device);
  for (const auto& [option, field] : fields_) {
    const std::string& value = own.try_emplace(option, infoOf(option).usual).first->second;
    if (field->currentText() == qtText(usual_[option])) field->setCurrentText(qtText(value));
    usual_[option] = value;
  }
  state_->tasks().attempt([&] {
    for (const auto& [option, field] : fields_)
      form_->setRowVisible(field, isOffered(option, lesson, session_->catalog()));
  });
}

}  // namespace clferry
