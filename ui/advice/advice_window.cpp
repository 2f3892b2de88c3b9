#include "ui/advice/advice_window.hpp"

#include <QAction>
#include <QBoxLayout>

#include "core/model/advice/advice_text.hpp"
#include "ui/advice/answer_panel.hpp"
#include "ui/advice/question_form.hpp"
#include "ui/banner.hpp"
#include "ui/files/file_dialogs.hpp"
#include "ui/files/image_opener.hpp"
#include "ui/labels.hpp"
#include "ui/widgets/run_controls.hpp"
#include "ui/widgets/window_frame.hpp"

namespace clferry {

AdviceWindow::AdviceWindow(QString worker)
    : consultation_(std::move(worker)),
      form_(new QuestionForm),
      controls_(new RunControls(consultation_.survey(), "Advise")),
      banner_(new Banner(*this, consultation_.survey())),
      answer_(new AnswerPanel),
      opener_(new ImageOpener(consultation_.errands(), this)) {
  layOut();
  wire();
  setUpWindow(*this, "Advice – clferry");
  answer_->showMessage("Which route should my frames take?",
                       "Describe your frame or open one, and press Advise. clferry measures the "
                       "routes that apply, ranks them, and writes a program for the best.");
  consultation_.survey().look();
}

void AdviceWindow::layOut() {
  auto* left = new QVBoxLayout;
  left->setSpacing(6);
  left->addWidget(form_);
  left->addStretch();
  left->addWidget(controls_);
  auto* right = new QVBoxLayout;
  right->setSpacing(6);
  right->addWidget(banner_);
  right->addWidget(answer_, 1);
  auto* columns = new QHBoxLayout(this);
  columns->setSpacing(16);
  columns->addLayout(left);
  columns->addLayout(right, 1);
}

void AdviceWindow::wire() {
  form_->addAction("Open Image", QKeySequence("Ctrl+I"), opener_, &ImageOpener::askForFile);
  connect(form_, &QuestionForm::imageAsked, opener_, &ImageOpener::askForFile);
  connect(form_, &QuestionForm::changed, answer_, &AnswerPanel::markOutOfDate);
  connect(opener_, &ImageOpener::opened, this, &AdviceWindow::useImage);
  connect(controls_, &RunControls::runAsked, this, &AdviceWindow::start);
  connect(controls_, &RunControls::stopAsked, &consultation_, &Consultation::stop);
  connect(answer_, &AnswerPanel::saveAsked, this, [this](const QString& program) {
    askToSave(this, "Save Program", "route.cpp",
              [this, program](const QString& path) { consultation_.saveProgram(path, program); });
  });

  connect(&consultation_.errands(), &Errands::problem, banner_, &Banner::tell);
  connect(&consultation_.errands(), &Errands::saved, controls_, &RunControls::setStatus);
  connect(&consultation_.survey(), &DeviceSurvey::finished, this,
          [this] { form_->setInventory(consultation_.survey().inventory()); });
  connect(&consultation_, &Consultation::progressed, controls_, &RunControls::showProgress);
  connect(&consultation_, &Consultation::answered, answer_, &AnswerPanel::showAnswer);
  connect(&consultation_, &Consultation::runningChanged, this, [this](bool running) {
    controls_->setRunning(running);
    form_->setEnabled(!running);
    if (!running) return;
    answer_->showMessage(qtText(form_->device().name + " · " + advice::titleOf(form_->question())),
                         "Measuring. Other work on this computer would disturb the times.");
  });
}

void AdviceWindow::useImage(const QString& path, const Frame& image) {
  form_->useImage(path, image);
}

void AdviceWindow::start() {
  banner_->dismiss();
  consultation_.errands().attempt(
      [this] { consultation_.start(form_->question(), form_->device(), form_->image()); });
}

void AdviceWindow::closeEvent(QCloseEvent* event) {
  consultation_.stop();
  QWidget::closeEvent(event);
}

}  // namespace clferry
