#include "ui/advice/advice_window.hpp"

#include <QBoxLayout>
#include <QFileInfo>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QShortcut>

#include "core/files/images/image_file.hpp"
#include "core/files/save_file.hpp"
#include "core/model/advice/advice_text.hpp"
#include "ui/advice/answer_panel.hpp"
#include "ui/advice/question_form.hpp"
#include "ui/banner.hpp"
#include "ui/files/file_dialogs.hpp"
#include "ui/labels.hpp"
#include "ui/widgets/window_frame.hpp"

namespace clferry {

AdviceWindow::AdviceWindow(QString worker)
    : worker_(std::move(worker)),
      form_(new QuestionForm),
      button_(new QPushButton),
      bar_(new QProgressBar),
      status_(hintLabel("status")),
      banner_(new Banner),
      answer_(new AnswerPanel) {
  setWindowTitle("Advice");
  setWindowIcon(QIcon(":/icon.png"));
  layOut();
  fitProjector(*this);
  answer_->showMessage("Which route should my frames take?",
                       "Describe your frame or open one, and press Advise. clferry measures the "
                       "routes that apply, ranks them, and writes a program for the best.");

  connect(button_, &QPushButton::clicked, this, [this] { advisor_ ? stop() : start(); });
  connect(new QShortcut(QKeySequence("F5"), this), &QShortcut::activated, button_,
          &QPushButton::click);
  connect(new QShortcut(QKeySequence("Esc"), this), &QShortcut::activated, this,
          &AdviceWindow::stop);
  connect(new QShortcut(QKeySequence("Ctrl+W"), this), &QShortcut::activated, this,
          &QWidget::close);
  connect(form_, &QuestionForm::imageAsked, this, &AdviceWindow::askForImage);
  connect(answer_, &AnswerPanel::saveAsked, this, &AdviceWindow::saveProgram);
  connect(&errands_, &Errands::problem, banner_, &Banner::tell);
  connect(banner_, &Banner::retryAsked, this, &AdviceWindow::surveyDevices);
  surveyDevices();
}

void AdviceWindow::layOut() {
  button_->setObjectName("advise");
  QFont bold = button_->font();
  bold.setBold(true);
  bold.setPointSizeF(bold.pointSizeF() * 1.2);
  button_->setFont(bold);
  button_->setMinimumHeight(button_->fontMetrics().height() * 2);
  button_->setAutoDefault(true);
  bar_->setTextVisible(false);
  bar_->setFixedHeight(8);
  bar_->setAccessibleName("Progress");
  status_->setAlignment(Qt::AlignHCenter | Qt::AlignTop);
  status_->setFixedHeight(status_->fontMetrics().lineSpacing() * 2);
  form_->setFixedWidth(fontMetrics().horizontalAdvance("Host memory A library hands it over") + 64);

  auto* left = new QVBoxLayout;
  left->addWidget(form_);
  left->addStretch();
  left->addWidget(button_);
  left->addWidget(bar_);
  left->addWidget(status_);
  auto* right = new QVBoxLayout;
  right->addWidget(banner_);
  right->addWidget(answer_, 1);
  auto* columns = new QHBoxLayout(this);
  columns->setSpacing(16);
  left->setSpacing(6);
  right->setSpacing(6);
  columns->addLayout(left);
  columns->addLayout(right, 1);
}

void AdviceWindow::surveyDevices() {
  showState();
  button_->setEnabled(false);
  status_->setText("Looking for devices");
  surveyor_ = std::make_unique<Surveyor>(worker_);
  connect(surveyor_.get(), &Surveyor::finished, this, [this](const Survey& survey) {
    catalog_ = survey.catalog;
    form_->setInventory(survey.inventory);
    const bool none = survey.inventory.devices.empty();
    if (none) banner_->tellAndOfferRetry(asSentence(noDeviceAdvice(survey.inventory)));
    button_->setEnabled(!none);
    showState();
  });
}

void AdviceWindow::start() {
  banner_->dismiss();
  errands_.attempt([this] {
    const advice::Question question = form_->question();
    advisor_ =
        std::make_unique<Advisor>(worker_, question, catalog_, form_->device(), form_->image());
    connect(advisor_.get(), &Advisor::progressed, this, &AdviceWindow::showState);
    answer_->showMessage(qtText(form_->device().name + " · " + advice::titleOf(question)),
                         "Measuring. Other work on this computer would disturb the times.");
    button_->setFocus();
    runNextHeat();
  });
}

void AdviceWindow::stop() {
  if (advisor_) advisor_->stop();
}

void AdviceWindow::runNextHeat() {
  Supervisor* heat = nullptr;
  errands_.attempt([&] { heat = advisor_->nextHeat(); });
  if (heat != nullptr) {
    connect(heat, &Supervisor::finished, this, &AdviceWindow::runNextHeat, Qt::QueuedConnection);
    heat->start();
  } else {
    const advice::Answer answer = std::exchange(advisor_, nullptr)->answer();
    for (const std::string& problem : advice::problemsOf(answer)) banner_->tell(qtText(problem));
    answer_->showAnswer(answer);
  }
  showState();
}

void AdviceWindow::showState() {
  form_->setEnabled(!advisor_);
  button_->setText(advisor_ ? "Stop" : "Advise");
  button_->setToolTip(advisor_ ? "Stop, and answer from what was measured (Esc)" : "Measure (F5)");
  bar_->setValue(advisor_ ? qRound(advisor_->fraction() * bar_->maximum()) : 0);
  status_->setText(advisor_ ? qtText(advisor_->status()) : QString());
}

void AdviceWindow::closeEvent(QCloseEvent* event) {
  stop();
  QWidget::closeEvent(event);
}

void AdviceWindow::askForImage() {
  const auto open = [this](const QString& path) {
    const LoadedImage image = readImage(path);
    const QString name = QFileInfo(path).fileName();
    form_->useImage(name, image.frame);
    for (const std::string& notice : image.notices)
      banner_->tell(name + ": " + qtText(notice) + ".");
  };
  askToOpen(this, "Open Image", "Images (*.png *.jpg *.jpeg *.bmp *.tif *.tiff);;All files (*)",
            [this, open](const QString& path) { errands_.attempt([&] { open(path); }); });
}

void AdviceWindow::saveProgram(const QString& program) {
  askToSave(this, "Save Program", "route.cpp", [this, program](const QString& path) {
    errands_.attempt(
        [&] { saveFile(path, [&](QFileDevice& out) { out.write(program.toUtf8()); }); });
  });
}

}  // namespace clferry
