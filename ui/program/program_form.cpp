#include "ui/program/program_form.hpp"

#include <QDir>
#include <QLineEdit>
#include <QProcess>
#include <QSettings>
#include <QToolButton>

#include "core/trace/profiler.hpp"
#include "ui/widgets/fields.hpp"
#include "ui/widgets/file_dialogs.hpp"

namespace clferry {
namespace {

QString settingOf(const QObject* field) { return "program/" + field->objectName(); }

}  // namespace

ProgramForm::ProgramForm()
    : program_(
          textField("program", "python3, or ./blur", "Any program that uses OpenCL, as it is")),
      arguments_(textField("arguments", "None", "Put double quotes around one that has spaces")),
      folder_(textField("folder", "The current one", "Where the program starts")),
      contents_(new QCheckBox("Find &needless transfers")),
      trial_(new QCheckBox("Try sta&ged transfers")) {
  QFormLayout* form = formOf(this);
  addPath(*form, "&Program", program_, [this] {
    askToOpen(window(), "Choose a Program", "All files (*)",
              [this](const QString& path) { program_->setText(path); });
  });
  form->addRow("&Arguments", arguments_);
  addPath(*form, "F&older", folder_, [this] {
    askForFolder(window(), "Choose a Folder",
                 [this](const QString& path) { folder_->setText(path); });
  });
  const auto addTick = [form](QCheckBox* box, const QString& objectName, const QString& hint) {
    box->setObjectName(objectName);
    box->setToolTip(hint);
    QLabel* label = hintLabel(objectName + "Hint");
    label->setText(hint);
    form->addRow("", box);
    form->addRow("", label);
  };
  addTick(contents_, "contents", "Hashes every transfer, which slows the program.");
  addTick(trial_, "trial",
          QString("Runs the program %1 more times, with and without staging.")
              .arg(trace::Profiler::turnsOfTrial));
  for (QLineEdit* field : {program_, arguments_, folder_})
    field->setText(QSettings().value(settingOf(field)).toString());
}

void ProgramForm::addPath(QFormLayout& form, const QString& label, QLineEdit* field,
                          const std::function<void()>& ask) {
  auto* button = new QToolButton;
  button->setText("…");
  button->setAccessibleName("Choose the " + field->objectName());
  button->setToolTip(button->accessibleName());
  connect(button, &QToolButton::clicked, this, ask);
  auto* row = new QHBoxLayout;
  row->setSpacing(3);
  row->addWidget(field);
  row->addWidget(button);
  form.addRow(labelFor(field, label), row);
}

trace::Launch ProgramForm::launch() const {
  trace::Launch launch;
  launch.folder = folder_->text().trimmed();
  // People also type the whole command in the first field.
  const QString program = program_->text().trimmed();
  const QStringList start =
      QDir(launch.folder).exists(program) ? QStringList{program} : QProcess::splitCommand(program);
  for (const QString& word : start + QProcess::splitCommand(arguments_->text()))
    launch.command.push_back(word.toStdString());
  if (program.isEmpty()) launch.command.clear();
  if (contents_->isChecked()) launch.detail = trace::format::Detail::contents;
  launch.streams = trace::Launch::Streams::captured;
  return launch;
}

trace::Staging ProgramForm::trial() const {
  return trial_->isChecked() ? trace::Staging::whereItGains : trace::Staging::off;
}

void ProgramForm::save() const {
  for (const QLineEdit* field : {program_, arguments_, folder_})
    QSettings().setValue(settingOf(field), field->text());
}

}  // namespace clferry
