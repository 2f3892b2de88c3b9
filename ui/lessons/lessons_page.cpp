#include "ui/lessons/lessons_page.hpp"

#include <QLabel>
#include <QMessageBox>
#include <QPushButton>
#include <QSplitter>
#include <QStackedWidget>

#include "core/analysis/results/result_text.hpp"
#include "core/lessons/lesson_job.hpp"
#include "core/system/host.hpp"
#include "ui/charts/chart_view.hpp"
#include "ui/lessons/lesson_editor.hpp"
#include "ui/lessons/lesson_form.hpp"
#include "ui/lessons/steps.hpp"
#include "ui/session/recent_files.hpp"
#include "ui/widgets/appearance.hpp"
#include "ui/widgets/snug_tab_bar.hpp"
#include "ui/widgets/splitter.hpp"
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
      form_(new LessonForm(state_, session.devices(), [this] { run(); })),
      tabs_(new SnugTabBar),
      steps_(new QStackedWidget),
      chart_(new ChartView),
      title_(plainLabel("lessonTitle")),
      back_(stepButton("back", "Back")),
      next_(stepButton("next", "Next")) {
  setWindowTitle("Lessons");
  addSteps();
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->addWidget(steps_, 1);
  layout->addLayout(makeFoot());
  for (QWidget* part : std::array<QWidget*, 2>{this, tabs_}) scaleText(*part, 1.15);
  asTool(menu(Menu::file)
             .addAction("&Open a Lesson File…", QKeySequence::Open, this,
                        [this] { askForLesson(window(), state_); }),
         Symbol::open, "Open");
  connect(tabs_, &QTabBar::currentChanged, this, &LessonsPage::showStep);
  connect(&session.tasks(), &TaskQueue::saved, this, [this](const QString& news) {
    if (isVisible()) showTitle(news);
  });
  connect(&state_, &LessonState::opened, this, [this] {
    chart_->setChartData({});
    setStatus({});
    turnTo(Stage::question);
  });
  connect(&state_, &LessonState::started, this, &LessonsPage::updateSteps);
  connect(&state_, &LessonState::judged, this,
          [this] { turnTo(state_.kernelFault().empty() ? Stage::verdicts : Stage::run); });
  showStep();
}

void LessonsPage::addSteps() {
  const auto add = [this](const QString& title, QWidget* step) {
    tabs_->addTab(title);
    steps_->addWidget(step);
  };
  tabs_->setObjectName("steps");
  tabs_->setAccessibleName("Steps of the lesson");
  add("Lessons", contentsStep(state_, session()));
  add("1 Question", questionStep(state_));
  add("2 Predict", predictionStep(state_));
  add("3 Run", splitOf(Qt::Vertical, lessonEditor(state_), chart_, 0.62));
  add("4 Verdicts", verdictsStep(state_, session()));
  add("5 Charts", chartsStep(state_, session().tasks()));
  add("6 Why", explanationStep(state_, [this](const QString& changes) {
        form_->suggest(changes);
        turnTo(Stage::run);
      }));
}

QLayout* LessonsPage::makeFoot() {
  for (const auto& [button, by] : {std::pair(back_, -1), {next_, 1}}) {
    button->setShortcut(QKeySequence(by < 0 ? "Alt+Left" : "Alt+Right"));
    button->setToolTip(button->shortcut().toString());
    connect(button, &QPushButton::clicked, this,
            [this, step = by] { turnTo(static_cast<Stage>(tabs_->currentIndex() + step)); });
  }
  QPushButton* again = stepButton("startOver", "Start Over");
  again->setToolTip("Forget your prediction, runs and answer for this lesson");
  connect(again, &QPushButton::clicked, this, &LessonsPage::askToStartOver);
  again->hide();
  for (const auto signal : {&LessonState::opened, &LessonState::started, &LessonState::judged})
    connect(&state_, signal, again,
            [this, again] { again->setVisible(state_.predictionStands() && !state_.running()); });
  auto* foot = new QHBoxLayout;
  foot->addWidget(title_, 1);
  foot->addWidget(again);
  foot->addSpacing(18);
  foot->addWidget(back_);
  foot->addWidget(next_);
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
  session().run<PlanRunner>(*this, [this](PlanRunner& runner) { start(runner); });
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
  QStringList parts{state_.sheet() == nullptr ? QString() : qtText(state_.sheet()->lesson.title),
                    news};
  parts.removeAll(QString());
  title_->setText(parts.join(" · "));
}

void LessonsPage::updateSteps() {
  showTitle({});
  const QSignalBlocker quiet(tabs_);
  for (int index = 0; index < tabs_->count(); ++index) {
    const auto stage = static_cast<Stage>(index);
    const bool reached = stage == Stage::contents ||
                         (state_.sheet() != nullptr && (stage <= Stage::run || state_.revealed()));
    tabs_->setTabEnabled(index, state_.running() ? stage == Stage::run : reached);
  }
  back_->setEnabled(tabs_->isTabEnabled(tabs_->currentIndex() - 1));
  next_->setEnabled(tabs_->isTabEnabled(tabs_->currentIndex() + 1));
}

}  // namespace clferry
