#include "ui/doctor/doctor_dialog.hpp"

#include <QApplication>
#include <QClipboard>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFontDatabase>
#include <QGridLayout>
#include <QScrollArea>
#include <QTextEdit>
#include <QtMath>

#include "core/devices/doctor/report.hpp"
#include "core/devices/driver_check.hpp"
#include "ui/widgets/appearance.hpp"
#include "ui/widgets/fields.hpp"
#include "ui/widgets/focus_ring.hpp"

namespace clferry {
namespace {

/// A command, wrapped wherever it must be and always shown whole.
class CommandBox final : public QTextEdit {
 public:
  explicit CommandBox(const QString& command) {
    setObjectName("step");
    setReadOnly(true);
    setFocusPolicy(Qt::ClickFocus);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    QFont fixed = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    fixed.setStyleHint(QFont::Monospace);
    setFont(fixed);
    setPlainText(command);
  }

 protected:
  void resizeEvent(QResizeEvent* event) override {
    QTextEdit::resizeEvent(event);
    setFixedHeight(qCeil(document()->size().height()) + 2 * frameWidth());
  }
};

QLabel* reportLabel(const QString& text, QFont::Weight weight = QFont::Normal) {
  QLabel* label = plainLabel("reportText", text);
  label->setTextInteractionFlags(Qt::TextSelectableByMouse);
  label->setAlignment(Qt::AlignTop);
  label->setMinimumWidth(1);  // A long path must not push the buttons out of sight.
  scaleFont(*label, 1, weight);
  return label;
}

QPushButton* stepCopyButton(const Detail& step) {
  QPushButton* button = pushButton("copyStep", "Copy");
  button->setAccessibleName("Copy the step: " + qtText(step.name));
  button->setAutoDefault(false);
  QObject::connect(button, &QPushButton::clicked, button, [button, text = qtText(step.value)] {
    QApplication::clipboard()->setText(text);
    button->setText("Copied");
    QTimer::singleShot(1500, button, [button] { button->setText("Copy"); });
  });
  return button;
}

QWidget* diagnosisPage(const doctor::Diagnosis& diagnosis) {
  auto* page = new QWidget;
  auto* grid = new QGridLayout(page);
  grid->setColumnStretch(1, 1);
  grid->setHorizontalSpacing(12);
  int row = 0;
  const auto addWide = [&](QWidget* widget) { grid->addWidget(widget, row++, 0, 1, 3); };
  const auto addName = [&](const std::string& name, Qt::Alignment alignment) {
    QLabel* label = hintLabel("reportName", qtText(name));
    label->setWordWrap(false);
    grid->addWidget(label, row, 0, alignment);
  };
  const auto addGap = [&] { grid->setRowMinimumHeight(row++, 10); };
  for (const doctor::Problem& problem : diagnosis.problems) {
    addWide(reportLabel(asSentence(problem.cause), QFont::Bold));
    if (!problem.advice.empty()) addWide(reportLabel(qtText(problem.advice)));
    for (const Detail& step : doctor::stepsOf(problem)) {
      addName(step.name, Qt::AlignVCenter);
      grid->addWidget(new CommandBox(qtText(step.value)), row, 1);
      grid->addWidget(stepCopyButton(step), row++, 2);
    }
    addGap();
  }
  if (const std::string footnote = doctor::footnoteOf(diagnosis); !footnote.empty()) {
    addWide(reportLabel(qtText(footnote)));
    addGap();
  }
  for (const auto& [title, rows] : doctor::sectionsOf(diagnosis)) {
    addWide(reportLabel(qtText(title), QFont::Bold));
    for (const auto& [name, value] : rows) {
      addName(name, Qt::AlignTop);
      grid->addWidget(reportLabel(qtText(value)), row++, 1, 1, 2);
    }
    addGap();
  }
  grid->setRowStretch(row, 1);
  return page;
}

class DoctorDialog final : public QDialog {
 public:
  explicit DoctorDialog(QWidget* parent)
      : QDialog(parent), verdict_(plainLabel("doctorVerdict")), report_(new QScrollArea) {
    setObjectName("doctor");
    setWindowTitle("OpenCL Doctor");
    setAttribute(Qt::WA_DeleteOnClose);
    scaleFont(*verdict_, 1.25);
    report_->setWidgetResizable(true);
    report_->setAccessibleName("Report");
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    buttons->addButton(pushButton("checkAgain", "Check &Again", {}, [this] { check(); }),
                       QDialogButtonBox::ActionRole);
    setLayout(padded(stacked({verdict_, {report_, 1}, buttons})));
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    ringTheFocusIn(*this);
    resize(860, 580);
    check();
  }

 private:
  void check() {
    verdict_->setText("Trying each driver, and a kernel on each device…");
    report_->setWidget(new QWidget);
    check_ = std::make_unique<DriverCheck>(installedWorker());
    connect(check_.get(), &DriverCheck::finished, this, [this](const doctor::Diagnosis& diagnosis) {
      verdict_->setText(qtText(doctor::verdictOf(diagnosis)));
      report_->setWidget(diagnosisPage(diagnosis));
    });
  }

  QLabel* verdict_;
  QScrollArea* report_;
  std::unique_ptr<DriverCheck> check_;
};

}  // namespace

void showDoctor(QWidget* parent) {
  QDialog* dialog = parent != nullptr ? parent->findChild<QDialog*>("doctor") : nullptr;
  if (dialog == nullptr || !dialog->isVisible()) dialog = new DoctorDialog(parent);
  dialog->show();
  dialog->raise();
  dialog->activateWindow();
}

}  // namespace clferry
