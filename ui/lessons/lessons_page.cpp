#include "ui/lessons/lessons_page.hpp"

#include <QLabel>
#include <QPushButton>
#include <QSplitter>
#include <QStackedWidget>

#include "core/analysis/results/result_text.hpp"
#include "core/system/host.hpp"
#include "ui/charts/chart_view.hpp"
#include "ui/lessons/lesson_editor.hpp"
#include "ui/lessons/lesson_form.hpp"
#include "ui/lessons/steps.hpp"
#include "ui/widgets/appearance.hpp"
#include "ui/widgets/snug_tab_bar.hpp"
#include "ui/widgets/splitter.hpp"

namespace clferry {

LessonsPage::LessonsPage(Session& session)
    : Page(session, {.name = "Lessons",
                     .shortcut = "Ctrl+L",
                     .icon = "M12 7Q8 4 2 5v13q6 -1 10 2q4 -3 10 -2V5q-6 -1 -10 2v13",
                     .endings = {"toml"},
                     .usesFrame = false}),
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
  menu(Menu::file).addAction("&Open a Lesson File…", QKeySequence::Open, this, [this] {
    askForLesson(window(), state_);
  });
  menu(Menu::view).addAction(&session.presentAction());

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
  add("4 Verdicts", verdictsStep(state_));
  add("5 Charts", chartsStep(state_));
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
  QPushButton* present = stepButton("present", "Present");
  present->setToolTip("Full screen, with large text (F11)");
  present->setCheckable(true);
  connect(present, &QPushButton::clicked, &session().presentAction(), &QAction::setChecked);
  connect(&session().presentAction(), &QAction::toggled, present, &QPushButton::setChecked);

  auto* foot = new QHBoxLayout;
  foot->addWidget(title_, 1);
  foot->addWidget(present);
  foot->addSpacing(18);
  foot->addWidget(back_);
  foot->addWidget(next_);
  return foot;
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
  runner.start(
      jobOf({planFor(state_.sheet()->lesson, changes, session().catalog(), session().inventory(),
                     *session().devices().device(), thisMachine().memory)}));
  connect(&runner, &PlanRunner::progressed, this,
          [this, &runner] { showRun(*runner.runs().back()); });
  connect(&runner, &PlanRunner::runFinished, this, &LessonsPage::showRun);
  state_.follow(runner, changes);
}

void LessonsPage::showRun(const Run& run) {
  const Results results = resultsOf(run);
  setStatus(qtText(statusOf(run)));
  chart_->setChartData(chartOf(ChartKind::comparison, run, results, defaultChoice(results)));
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
