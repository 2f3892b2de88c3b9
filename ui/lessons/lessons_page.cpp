#include "ui/lessons/lessons_page.hpp"

#include <QDirIterator>
#include <QMessageBox>
#include <QScrollArea>
#include <QScrollBar>
#include <QStackedWidget>

#include "core/analysis/results/result_text.hpp"
#include "core/base/system/host.hpp"
#include "core/lessons/lesson_job.hpp"
#include "ui/charts/chart_view.hpp"
#include "ui/lessons/class_view.hpp"
#include "ui/lessons/lesson_editor.hpp"
#include "ui/lessons/lesson_form.hpp"
#include "ui/lessons/steps.hpp"
#include "ui/session/history.hpp"
#include "ui/widgets/appearance.hpp"
#include "ui/widgets/file_dialogs.hpp"
#include "ui/widgets/layouts.hpp"
#include "ui/widgets/snug_tab_bar.hpp"
#include "ui/widgets/symbols.hpp"

namespace clferry {

LessonsPage::LessonsPage(Session& session)
    : Page(session, {.name = "Lessons",
                     .shortcut = "Ctrl+L",
                     .icon = "M12 7Q8 4 2 5v13q6 -1 10 2q4 -3 10 -2V5q-6 -1 -10 2v13",
                     .manual = "teaching.md",
                     .endings = {"toml"},
                     .usesFrame = false,
                     .presentsSettings = true}),
      state_(session),
      form_(new LessonForm(state_, session)),
      tabs_(new SnugTabBar),
      steps_(new QStackedWidget),
      chart_(new ChartView),
      task_(plainLabel("lessonTask")),
      title_(plainLabel("lessonTitle")),
      startOver_(pushButton("startOver", "Start Over",
                            "Forget your prediction, runs and answer for this lesson",
                            [this] { askToStartOver(); })),
      back_(pushButton("back", "Back")),
      next_(pushButton("next", "Next")) {
  setWindowTitle("Lessons");
  asTool(menu(Menu::file)
             .addAction("&Open a Lesson File…", QKeySequence::Open, this,
                        [this] { askForLesson(window(), state_); }),
         Symbol::open, "Open");
  QAction* gather = menu(Menu::file).addAction("&Gather a Class…", this, [this] {
    askForFolder(window(), "The Folder of Hand-Ins", [this](auto& path) { gatherClass(path); });
  });
  gather->setToolTip("Sums up a folder of the pages that students handed in");
  addSteps(gather);
  task_->setMargin(6);
  task_->hide();
  setLayout(stacked({{steps_, 1}, makeFoot()}));
  for (QWidget* part : std::array<QWidget*, 2>{this, tabs_}) scaleText(*part, 1.15);
  connect(tabs_, &QTabBar::currentChanged, this, &LessonsPage::showStep);
  connect(&session.tasks(), &TaskQueue::saved, this, [this](const QString& news) {
    if (isVisible()) showTitle(news);
  });
  connect(&state_, &LessonState::opened, this, [this] {
    awaitRun({});
    turnTo(Stage::question);
  });
  connect(&state_, &LessonState::started, this, &LessonsPage::updateSteps);
  connect(&state_, &LessonState::judged, this,
          [this] { turnTo(state_.kernelFault().empty() ? Stage::verdicts : Stage::run); });
  showStep();
}

void LessonsPage::addSteps(QAction* gather) {
  const auto add = [this](const QString& title, QWidget* step) {
    tabs_->addTab(title);
    steps_->addWidget(step);
  };
  tabs_->setObjectName("steps");
  tabs_->setAccessibleName("Steps of the lesson");
  add("Lessons", contentsStep(state_, session(), gather));
  add("1 Question", questionStep(state_));
  add("2 Predict", predictionStep(state_));
  add("3 Run",
      paneOf(stacked({task_, {splitOf(Qt::Vertical, lessonEditor(state_), chart_, 0.62), 1}})));
  add("4 Verdicts", verdictsStep(state_, session()));
  add("5 Charts", chartsStep(state_));
  add("6 Why", explanationStep(state_, *this, [this] {
        const Variation& variation = state_.sheet()->lesson.variation;
        form_->suggest(variation.options);
        awaitRun(qtText(variation.hint) + " The settings are filled in; press Run.");
        turnTo(Stage::run);
      }));
  class_ = new ClassView(*this);
  add("Class", class_);
  tabs_->setTabVisible(static_cast<int>(Stage::gathered), false);
}

bool LessonsPage::opens(const QString& path) const {
  // A disc of DICOM files often has a page too.
  if (!QFileInfo(path).isDir() || isMedical(path)) return Page::opens(path);
  return QDirIterator(path, {"*.html"}, QDir::Files, QDirIterator::Subdirectories).hasNext();
}

void LessonsPage::openFiles(const QStringList& paths) {
  QFileInfo(paths.back()).isDir() ? gatherClass(paths.back()) : state_.open(paths.back());
}

void LessonsPage::gatherClass(const QString& folder) {
  session().tasks().fetch([folder] { return gather(folder); },
                          [this](const Gathering& gathering) {
                            class_->showClass(gathering);
                            tabs_->setTabVisible(static_cast<int>(Stage::gathered), true);
                            if (!state_.running()) turnTo(Stage::gathered);
                          });
}

void LessonsPage::step(int by) {
  const auto stage = static_cast<Stage>(tabs_->currentIndex());
  if (stage == Stage::gathered) return Page::step(by);
  if (const auto* text = qobject_cast<QScrollArea*>(steps_->currentWidget())) {
    QScrollBar& bar = *text->verticalScrollBar();
    const int before = bar.value();
    bar.setValue(before + by * bar.pageStep() * 4 / 5);
    if (bar.value() != before) return;
  }
  if (by > 0 && stage == Stage::contents) return findChild<QPushButton*>("begin")->click();
  if (by > 0 && stage == Stage::run && !state_.revealed())
    return session().inventory().devices.empty() ? form_->findChild<QPushButton*>()->click()
                                                 : run();
  (by > 0 ? next_ : back_)->click();
}

QLayout* LessonsPage::makeFoot() {
  for (const auto& [button, by] : {std::pair(back_, -1), {next_, 1}}) {
    button->setShortcut(QKeySequence(by < 0 ? "Alt+Left" : "Alt+Right"));
    button->setToolTip(button->shortcut().toString());
    connect(button, &QPushButton::clicked, this,
            [this, step = by] { turnTo(static_cast<Stage>(tabs_->currentIndex() + step)); });
  }
  QBoxLayout* foot = sideBySide({{title_, 1}, startOver_, back_, next_});
  foot->insertSpacing(2, 18);
  return foot;
}

void LessonsPage::askToStartOver() {
  auto* box = new QMessageBox(QMessageBox::Question, "Start Over",
                              "Forget your prediction, your runs and your answer for this lesson?",
                              QMessageBox::Yes | QMessageBox::Cancel, this);
  box->setAttribute(Qt::WA_DeleteOnClose);
  connect(box->button(QMessageBox::Yes), &QAbstractButton::clicked, &state_,
          &LessonState::startOver);
  box->open();
}

QWidget* LessonsPage::settings() const { return form_; }

bool LessonsPage::showsSettings() const {
  return steps_->currentIndex() == static_cast<int>(Stage::run);
}

QWidget* LessonsPage::header() const { return tabs_; }

void LessonsPage::run() {
  session().run<PlanRunner>(*this, [this](PlanRunner& runner) {
    try {
      start(runner);
    } catch (const InputError& error) {
      // The messages name options, which are fields here.
      throw InputError(QString(error.what()).remove("--").toStdString());
    }
  });
}

void LessonsPage::start(PlanRunner& runner) {
  const OptionValues changes = form_->changes();
  const Lesson& lesson = state_.sheet()->lesson;
  keepRuns(runner, "Lesson " + qtText(lesson.name), *this);
  runner.start(jobFor(lesson, changes,
                      planFor(lesson, changes, session().catalog(), session().inventory(),
                              *session().devices().device(), thisMachine().memory),
                      timeForLesson(changes)));
  const auto show = [this, &runner, changes] {
    showRun({state_.sheet()->lesson, Origin::live, runner.runs().back(), changes});
  };
  connect(&runner, &PlanRunner::progressed, this, show);
  connect(&runner, &PlanRunner::runFinished, this, show);
  state_.follow(runner, changes);
}

void LessonsPage::awaitRun(const QString& task) {
  task_->setText(task);
  task_->setVisible(!task.isEmpty());
  chart_->setChartData({});
  setStatus({});
}

void LessonsPage::showRun(const LessonRun& shown) {
  setStatus(qtText(statusOf(*shown.run)));
  chart_->setChartData(shown.chart({}));
}

void LessonsPage::turnTo(Stage stage) {
  updateSteps();
  tabs_->setCurrentIndex(static_cast<int>(stage));
  showStep();
  Q_EMIT focusWanted();
}

void LessonsPage::showStep() {
  steps_->setCurrentIndex(tabs_->currentIndex());
  setFocusProxy(steps_->currentWidget());
  updateSteps();
  Q_EMIT changed();
}

void LessonsPage::showTitle(const QString& news) {
  const bool inLesson = state_.sheet() != nullptr && steps_->currentWidget() != class_;
  QStringList parts{inLesson ? qtText(state_.sheet()->lesson.title) : QString(), news};
  parts.removeAll(QString());
  title_->setText(parts.join(" · "));
}

void LessonsPage::updateSteps() {
  showTitle({});
  const QSignalBlocker quiet(tabs_);
  for (int index = 0; index < tabs_->count(); ++index) {
    const auto stage = static_cast<Stage>(index);
    const bool reached = stage == Stage::contents || stage == Stage::gathered ||
                         (state_.sheet() != nullptr && (stage <= Stage::run || state_.revealed()));
    tabs_->setTabEnabled(index, state_.running() ? stage == Stage::run : reached);
  }
  back_->setEnabled(tabs_->isTabEnabled(tabs_->currentIndex() - 1));
  next_->setEnabled(tabs_->isTabEnabled(tabs_->currentIndex() + 1) &&
                    tabs_->currentIndex() < static_cast<int>(Stage::explanation));
  const bool inLesson = steps_->currentWidget() != class_;
  for (QWidget* part : std::array<QWidget*, 2>{back_, next_}) part->setVisible(inLesson);
  startOver_->setVisible(inLesson && state_.predictionStands() && !state_.running());
}

}  // namespace clferry
