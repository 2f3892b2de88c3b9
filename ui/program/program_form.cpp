#include "ui/program/program_form.hpp"

#include <QDir>
#include <QProcess>
#include <QRegularExpression>
#include <QSettings>

#include "core/trace/boosting/trial.hpp"
#include "ui/widgets/fields.hpp"
#include "ui/widgets/file_dialogs.hpp"

namespace clferry {
namespace {

QString settingOf(const QObject* field) { return "program/" + field->objectName(); }

void addPath(QFormLayout& form, const QString& label, QLineEdit* field,
             const std::function<void()>& ask) {
  QToolButton* button = toolButton({}, "…", "Choose the " + field->objectName(), ask);
  button->setAccessibleName(button->toolTip());
  form.addRow(labelFor(field, label), sideBySide({field, button}, 3));
}

}  // namespace

ProgramForm::ProgramForm(const std::function<void()>& tryFixes)
    : program_(
          textField("program", "python3, or ./blur", "Any program that uses OpenCL, as it is")),
      arguments_(textField("arguments", "None", "Put double quotes around one that has spaces")),
      folder_(textField("folder", "The current one", "Where the program starts")),
      contents_(checkBox("contents", "Find &needless transfers",
                         "Hashes every transfer, which slows the program.")) {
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
  QPushButton* fixes = pushButton(
      "tryFixes", "Try the Fi&xes",
      QString("Shows what clferry can gain with no edit. Runs the program up to %1 times.")
          .arg(1 + trace::waysToTry(trace::usualFixes()).size() * trace::turnsOfEach),
      tryFixes);
  for (QWidget* choice : std::array<QWidget*, 2>{contents_, fixes}) {
    form->addRow("", choice);
    form->addRow("", hintLabel(choice->objectName() + "Hint", choice->toolTip()));
  }
  for (QLineEdit* field : {program_, arguments_, folder_})
    field->setText(QSettings().value(settingOf(field)).toString());
}

void ProgramForm::showCommand(const QString& program, const QString& arguments) {
  program_->setText(program);
  arguments_->setText(arguments);
  folder_->clear();
}

void ProgramForm::showCommand(std::span<const std::string> command) {
  static const QRegularExpression needsQuotes(R"(\s)");
  QStringList words;
  for (const std::string& each : command) {
    const QString word = qtText(each).replace('"', R"(""")");
    words.append(word.contains(needsQuotes) ? '"' + word + '"' : word);
  }
  program_->setText(words.value(0));
  arguments_->setText(words.mid(1).join(' '));
}

trace::Launch ProgramForm::launch() const {
  trace::Launch launch;
  launch.folder = folder_->text().trimmed();
  // People also type the whole command in the first field.
  const QString program = program_->text().trimmed();
  const QStringList start = program.isEmpty() || QDir(launch.folder).exists(program)
                                ? QStringList{program}
                                : QProcess::splitCommand(program);
  for (const QString& word : start + QProcess::splitCommand(arguments_->text()))
    launch.command.push_back(word.toStdString());
  if (program.isEmpty()) launch.command.clear();
  if (contents_->isChecked()) launch.detail = trace::format::Detail::contents;
  launch.streams = trace::Launch::Streams::captured;
  return launch;
}

void ProgramForm::save() const {
  for (const QLineEdit* field : {program_, arguments_, folder_})
    QSettings().setValue(settingOf(field), field->text());
}

}  // namespace clferry
