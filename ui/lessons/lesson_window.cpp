#include "ui/lessons/lesson_window.hpp"

#include <QKeyEvent>
#include <QLabel>
#include <QPushButton>
#include <QTabBar>
#include <QTabWidget>

#include "ui/banner.hpp"
#include "ui/labels.hpp"
#include "ui/lessons/page.hpp"
#include "ui/lessons/run_page.hpp"
#include "ui/widgets/window_frame.hpp"

namespace clferry {
namespace {

/// Widgets with a font of their own do not follow their parent's.
void scaleText(QWidget& window, qreal factor) {
  std::vector<std::pair<QWidget*, QFont>> fonts{{&window, window.font()}};
  for (QWidget* child : window.findChildren<QWidget*>()) {
    if (child->testAttribute(Qt::WA_SetFont)) fonts.emplace_back(child, child->font());
  }
  for (auto& [widget, font] : fonts) {
    font.setPointSizeF(font.pointSizeF() * factor);
    widget->setFont(font);
  }
}

}  // namespace

LessonWindow::LessonWindow(const QString& worker)
    : room_(worker),
      title_(plainLabel("lessonTitle")),
      banner_(new Banner(*this, room_.survey(), "The lessons still work with their recordings.")),
      pages_(new QTabWidget),
      run_(new RunPage(room_)),
      back_(pageButton("back", "Back")),
      next_(pageButton("next", "Next")),
      present_(pageButton("present", "Present")) {
  layOut();
  wire();
  scaleText(*this, 1.15);
  setUpWindow(*this, "Lessons – clferry");
  updateSteps();
  turnTo(Page::contents);
  room_.survey().look();
}

void LessonWindow::layOut() {
  pages_->setObjectName("pages");
  pages_->tabBar()->setAccessibleName("Steps of the lesson");
  pages_->setDocumentMode(true);
  pages_->addTab(contentsPage(room_), "Lessons");
  pages_->addTab(questionPage(room_), "1 Question");
  pages_->addTab(predictionPage(room_), "2 Predict");
  pages_->addTab(run_, "3 Run");
  pages_->addTab(verdictsPage(room_), "4 Verdicts");
  pages_->addTab(chartsPage(room_), "5 Charts");
  pages_->addTab(explanationPage(room_,
                                 [this](const QString& changes) {
                                   run_->suggest(changes);
                                   turnTo(Page::run);
                                 }),
                 "6 Why");
  back_->setShortcut(QKeySequence("Alt+Left"));
  next_->setShortcut(QKeySequence("Alt+Right"));
  present_->setShortcut(QKeySequence("F11"));
  for (QPushButton* button : {back_, next_, present_})
    button->setToolTip(button->shortcut().toString());
  present_->setToolTip("Full screen, with large text (F11)");
  present_->setCheckable(true);
  title_->setAlignment(Qt::AlignCenter);

  auto* foot = new QHBoxLayout;
  foot->addWidget(present_);
  foot->addWidget(title_, 1);
  foot->addWidget(back_);
  foot->addWidget(next_);
  auto* layout = new QVBoxLayout(this);
  layout->addWidget(banner_);
  layout->addWidget(pages_, 1);
  layout->addLayout(foot);
}

void LessonWindow::wire() {
  const auto step = [this](int by) { turnTo(static_cast<Page>(pages_->currentIndex() + by)); };
  connect(back_, &QPushButton::clicked, this, [step] { step(-1); });
  connect(next_, &QPushButton::clicked, this, [step] { step(1); });
  connect(present_, &QPushButton::toggled, this, &LessonWindow::present);
  connect(pages_, &QTabWidget::currentChanged, this, &LessonWindow::updateSteps);

  connect(&room_.errands(), &Errands::problem, banner_, &Banner::tell);
  connect(&room_.errands(), &Errands::saved, this, &LessonWindow::showTitle);
  connect(&room_, &Classroom::opened, this, [this] {
    banner_->dismiss();
    updateSteps();
    turnTo(Page::question);
  });
  connect(&room_, &Classroom::runningChanged, this, [this](bool running) {
    if (running) banner_->dismiss();
    updateSteps();
  });
  connect(&room_, &Classroom::judged, this, [this] {
    updateSteps();
    turnTo(Page::verdicts);
  });
}

void LessonWindow::turnTo(Page page) {
  pages_->setCurrentIndex(static_cast<int>(page));
  pages_->currentWidget()->setFocus();
}

void LessonWindow::showTitle(const QString& news) {
  QStringList parts{room_.sheet() == nullptr ? QString() : qtText(room_.sheet()->lesson.title),
                    news};
  parts.removeAll(QString());
  title_->setText(parts.join(" · "));
}

void LessonWindow::keyPressEvent(QKeyEvent* event) {
  if (event->key() == Qt::Key_Escape) return present_->setChecked(false);
  QWidget::keyPressEvent(event);
}

void LessonWindow::updateSteps() {
  showTitle({});
  const QSignalBlocker quiet(pages_);
  for (int index = 0; index < pages_->count(); ++index) {
    const auto page = static_cast<Page>(index);
    const bool reached = page == Page::contents ||
                         (room_.sheet() != nullptr && (page <= Page::run || room_.revealed()));
    pages_->setTabEnabled(index, room_.running() ? page == Page::run : reached);
  }
  back_->setEnabled(pages_->isTabEnabled(pages_->currentIndex() - 1));
  next_->setEnabled(pages_->isTabEnabled(pages_->currentIndex() + 1));
}

void LessonWindow::present(bool on) {
  constexpr qreal larger = 1.4;
  scaleText(*this, on ? larger : 1 / larger);
  setWindowState(windowState().setFlag(Qt::WindowFullScreen, on));
  pages_->currentWidget()->setFocus();
}

}  // namespace clferry
