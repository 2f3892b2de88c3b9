#include "ui/kernel/kernel_form.hpp"

#include <QFileInfo>
#include <QProcess>
#include <QSettings>

#include "core/user_kernel/planning/time_limit.hpp"
#include "ui/widgets/fields.hpp"
#include "ui/widgets/file_dialogs.hpp"

namespace clferry {
namespace {

std::vector<std::string> wordsIn(QString text, bool commasPart = false) {
  std::vector<std::string> words;
  // "TILE = 8, 16" is one word.
  static const QRegularExpression loose(R"(\s*([=,×])\s*)");
  text.replace(loose, "\\1");
  for (const QString& word : QProcess::splitCommand(commasPart ? text.replace(',', ' ') : text))
    words.push_back(word.toStdString());
  return words;
}

QLayout* withOpenButton(QWidget* field, const QString& name, const std::function<void()>& ask) {
  return sideBySide({{field, 1}, toolButton(name, "Open…", {}, ask)});
}

}  // namespace

KernelForm::KernelForm(KernelChoice& choice)
    : choice_(&choice),
      file_(comboBox("kernelFile")),
      name_(textField("kernelName", "If the file has several",
                      "Which kernel, if the file has several")),
      arguments_(textField("kernelArguments", "Such as sigma=1.5",
                           "Values of arguments, with spaces between them")),
      defines_(textField("defines", "Such as TILE=8,16,32",
                         "Each value is built and timed. Put spaces between the names")),
      locals_(textField(
          "locals", "Sizes, such as 16x16",
          "Work-group sizes to try, in place of the usual ones, such as 16x16, 32x8 or TILExTILE")),
      expect_(textField("expect", "A result file",
                        "An image or raw data that the result must match. Without one, every "
                        "configuration must match the first that runs")),
      timeLimit_(textField("kernelTimeLimit", "30 seconds",
                           "Tuning and rewrites end after so many seconds, with the best so far")),
      roundUp_(checkBox(
          "roundUp", "Allow gro&ups past the edge",
          "Allows groups that do not divide the frame. The kernel must return past the edge")),
      triesRewrites_(
          checkBox("triesRewrites", "Tr&y rewrites",
                   "After the tuning, measures changes to the source, and the roofline")),
      runsOnSave_(checkBox("runsOnSave", "Run &when saved", "Here or in another editor")) {
  for (const QString& path : user::starterKernels())
    file_->addItem("Starter: " + QFileInfo(path).baseName(), path);
  QFormLayout* form = formOf(this);
  form->addRow(labelFor(file_, "&Kernel"),
               withOpenButton(file_, "openKernel", [this] { askForFile(); }));
  form->addRow("&Name", name_);
  form->addRow("&Arguments", arguments_);
  form->addRow("D&efines", defines_);
  form->addRow("&Groups", locals_);
  form->addRow(labelFor(expect_, "Expe&ct"), withOpenButton(expect_, "openExpected", [this] {
                 askToOpen(window(), "Open the Expected Result", "All files (*)",
                           [this](const QString& path) { expect_->setText(path); });
               }));
  form->addRow("Time &limit", timeLimit_);
  form->addRow("", roundUp_);
  form->addRow("", triesRewrites_);
  form->addRow("", runsOnSave_);
  restore();

  for (const QLineEdit* field : kernelFields())
    connect(field, &QLineEdit::textChanged, this, &KernelForm::takeOptions);
  connect(roundUp_, &QCheckBox::toggled, this, &KernelForm::takeOptions);
  connect(file_, &QComboBox::currentIndexChanged, this, [this] {
    // What was typed for one kernel would only be refused for another.
    setFields({});
    choice_->choose(file_->currentData().toString());
    Q_EMIT chosen();
  });
}

void KernelForm::askForFile() {
  askToOpen(window(), "Open a Kernel", "Kernels and descriptions (*.cl *.toml);;All files (*)",
            [this](const QString& path) { open(path); });
}

void KernelForm::open(const QString& path) {
  const QString whole = path.startsWith(':') ? path : QFileInfo(path).absoluteFilePath();
  if (file_->currentData() == whole) return Q_EMIT chosen();
  if (file_->findData(whole) < 0) file_->addItem(QFileInfo(whole).fileName(), whole);
  file_->setCurrentIndex(file_->findData(whole));
}

void KernelForm::takeOptions() {
  choice_->setOptions({.name = name_->text().trimmed().toStdString(),
                       .arguments = wordsIn(arguments_->text()),
                       .defines = wordsIn(defines_->text()),
                       .locals = wordsIn(locals_->text(), true),
                       .expect = expect_->text().trimmed().toStdString(),
                       .roundUp = roundUp_->isChecked()});
}

bool KernelForm::runsOnSave() const { return runsOnSave_->isChecked(); }

bool KernelForm::triesRewrites() const { return triesRewrites_->isChecked(); }

Millis KernelForm::timeLimit() const {
  const std::string typed = timeLimit_->text().trimmed().toStdString();
  return typed.empty() ? std::chrono::seconds(30) : user::parseTimeLimit(typed);
}

std::array<QLineEdit*, 5> KernelForm::kernelFields() const {
  return {name_, arguments_, defines_, locals_, expect_};
}

QVariantMap KernelForm::fields() const {
  QVariantMap all{{roundUp_->objectName(), roundUp_->isChecked()}};
  for (const QLineEdit* field : kernelFields()) all[field->objectName()] = field->text();
  return all;
}

void KernelForm::setFields(const QVariantMap& fields) {
  for (QLineEdit* field : kernelFields()) field->setText(fields[field->objectName()].toString());
  roundUp_->setChecked(fields[roundUp_->objectName()].toBool());
}

void KernelForm::save() const {
  QSettings settings;
  settings.beginGroup("kernel");
  settings.setValue("path", choice_->path());
  for (const QLineEdit* field : findChildren<QLineEdit*>())
    settings.setValue(field->objectName(), field->text());
  for (const QCheckBox* box : {roundUp_, triesRewrites_, runsOnSave_})
    settings.setValue(box->objectName(), box->isChecked());
  QVariantMap edits;
  for (const auto& [path, text] : choice_->edits()) edits[path] = text;
  settings.setValue("edits", edits);
}

void KernelForm::restore() {
  QSettings settings;
  settings.beginGroup("kernel");
  const QVariantMap edits = settings.value("edits").toMap();
  for (const auto& [path, text] : edits.asKeyValueRange()) choice_->edit(path, text.toString());
  for (QCheckBox* box : {triesRewrites_, runsOnSave_})
    box->setChecked(settings.value(box->objectName(), true).toBool());
  timeLimit_->setText(settings.value(timeLimit_->objectName()).toString());
  if (const QString path = settings.value("path").toString(); QFileInfo(path).isFile()) {
    open(path);
    for (QLineEdit* field : kernelFields())
      field->setText(settings.value(field->objectName()).toString());
    roundUp_->setChecked(settings.value(roundUp_->objectName()).toBool());
  }
  choice_->choose(file_->currentData().toString());
  takeOptions();
}

}  // namespace clferry
