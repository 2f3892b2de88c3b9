#include "ui/main_window.hpp"

#include <QActionGroup>
#include <QBoxLayout>
#include <QDropEvent>
#include <QMenuBar>
#include <QMessageBox>
#include <QMimeData>
#include <QPushButton>
#include <QSettings>
#include <QSplitter>

#include "ui/advice/advice_window.hpp"
#include "ui/appearance.hpp"
#include "ui/banner.hpp"
#include "ui/files/dropped_files.hpp"
#include "ui/images/image_pane.hpp"
#include "ui/labels.hpp"
#include "ui/lessons/lesson_window.hpp"
#include "ui/results/result_tabs.hpp"
#include "ui/results/results_panel.hpp"
#include "ui/settings/settings_panel.hpp"
#include "ui/widgets/run_controls.hpp"
#include "ui/widgets/window_frame.hpp"
#include "ui/workbench/file_menu.hpp"
#include "ui/workbench/run_bar.hpp"

namespace clferry {
namespace {

QSplitter* split(Qt::Orientation orientation, QWidget* first, QWidget* second,
                 const QList<int>& sizes) {
  auto* splitter = new QSplitter(orientation);
  splitter->setChildrenCollapsible(false);
  splitter->setHandleWidth(8);
  splitter->addWidget(first);
  splitter->addWidget(second);
  splitter->setSizes(sizes);
  return splitter;
}

void addAppearances(QMenu& menu) {
  auto* group = new QActionGroup(&menu);
  for (const Appearance appearance : allOf<Appearance>()) {
    QAction* action = menu.addAction("&" + qtText(name(appearance)) + " Colours", &menu,
                                     [appearance] { setAppearance(appearance); });
    action->setCheckable(true);
    action->setChecked(appearance == savedAppearance());
    group->addAction(action);
  }
}

}  // namespace

MainWindow::MainWindow(const QString& worker)
    : workbench_(worker),
      settings_(new SettingsPanel),
      controls_(new RunControls),
      banner_(new Banner),
      results_(new ResultsPanel),
      charts_(new ResultTabs(workbench_)),
      images_(new ImagePane),
      files_(new FileMenu(workbench_, [this] { return charts_->chart(); }, this)) {
  setWindowTitle("clferry");
  setWindowIcon(QIcon(":/icon.png"));
  setAppearance(savedAppearance());
  setAcceptDrops(true);
  layOut();
  addMenus();
  wire();
  fitProjector(*this);
  restoreGeometry(QSettings().value("geometry").toByteArray());

  const Choices choices = savedChoices();
  settings_->setChoices(choices);
  if (!choices.image.isEmpty() && !hasRawEnding(choices.image)) workbench_.openImage(choices.image);
  controls_->button()->setEnabled(false);
  controls_->setStatus("Looking for devices");
  workbench_.surveyDevices();
}

void MainWindow::layOut() {
  auto* left = new QVBoxLayout;
  left->addWidget(settings_, 1);
  left->addWidget(controls_);
  auto* right = new QVBoxLayout;
  right->addWidget(banner_);
  right->addWidget(new RunBar(workbench_));
  right->addWidget(split(Qt::Vertical, split(Qt::Horizontal, charts_, images_, {6450, 3450}),
                         results_, {3300, 3500}),
                   1);
  setCentralWidget(new QWidget);
  auto* columns = new QHBoxLayout(centralWidget());
  columns->setSpacing(10);
  columns->addLayout(left);
  columns->addLayout(right, 1);
}

// A tool's window is modal, and cannot open during a run, since two measurements would disturb
// each other.
template <class Tool>
void MainWindow::addTool(QMenu& menu, const QString& title, const QKeySequence& keys) {
  QAction* action = menu.addAction(title, keys, this, [this] {
    auto* tool = new Tool(workbench_.worker());
    tool->setAttribute(Qt::WA_DeleteOnClose);
    tool->setWindowModality(Qt::ApplicationModal);
    tool->show();
  });
  connect(&workbench_, &Workbench::runningChanged, action, &QAction::setDisabled);
}

void MainWindow::addMenus() {
  menuBar()->addMenu(files_);
  charts_->menu()->addActions(files_->chartActions());

  QMenu* run = menuBar()->addMenu("&Run");
  run->addAction("&Run or Stop", QKeySequence("F5"), controls_->button(), &QPushButton::click);
  run->addAction("Run and &Compare", QKeySequence("Shift+F5"), this,
                 [this] { startRun(Earlier::kept); });
  run->addAction("&Stop", QKeySequence("Esc"), &workbench_, &Workbench::stop);
  run->addAction("&Look for Devices Again", &workbench_, &Workbench::surveyDevices);

  QMenu* view = menuBar()->addMenu("&View");
  view->addActions(charts_->tabActions());
  view->addMenu(charts_->menu());
  view->addSeparator();
  addAppearances(*view);

  QMenu* tools = menuBar()->addMenu("Too&ls");
  addTool<AdviceWindow>(*tools, "&Advice…", QKeySequence("Ctrl+D"));
  addTool<LessonWindow>(*tools, "&Lessons…", QKeySequence("Ctrl+L"));

  menuBar()->addMenu("&Help")->addAction("&About clferry", this, [this] {
    QMessageBox::about(this, "About clferry",
                       "<b>clferry " CLFERRY_VERSION
                       "</b><p>Finds the fastest correct way to get an image onto an OpenCL "
                       "device and back.<p>It uses Qt Charts, which is under the GNU GPL, "
                       "version 3.");
  });
}

void MainWindow::wire() {
  connect(controls_, &RunControls::runAsked, this, [this] { startRun(Earlier::closed); });
  connect(controls_, &RunControls::stopAsked, &workbench_, &Workbench::stop);
  connect(settings_, &SettingsPanel::imageAsked, files_, &FileMenu::askForImage);
  connect(settings_, &SettingsPanel::phantomChosen, images_, &ImagePane::showPhantom);
  connect(settings_, &SettingsPanel::imageChosen, this,
          [this] { images_->showFrame(workbench_.image()); });
  connect(&workbench_, &Workbench::runReplaced, images_, &ImagePane::followRun);
  connect(banner_, &Banner::retryAsked, &workbench_, &Workbench::surveyDevices);
  connect(results_, &ResultsPanel::caseChosen, &workbench_, &Workbench::choose);
  connect(charts_, &ResultTabs::casesChosen, this, [this](const std::vector<std::size_t>& cases) {
    workbench_.choose(cases.front());
    results_->mark(cases);
  });
  connect(charts_, &ResultTabs::chartChanged, files_, &FileMenu::updateActions);

  connect(&workbench_, &Workbench::changed, this, &MainWindow::showRun);
  connect(&workbench_, &Workbench::problem, banner_, &Banner::tell);
  connect(&workbench_, &Workbench::imageOpened, settings_, &SettingsPanel::useImage);
  connect(&workbench_.errands(), &Errands::busyChanged, this,
          [this](bool busy) { setCursor(busy ? Qt::BusyCursor : Qt::ArrowCursor); });
  connect(&workbench_, &Workbench::runningChanged, this, [this](bool running) {
    controls_->setRunning(running);
    settings_->setEnabled(!running);
    files_->updateActions();
  });
  connect(&workbench_, &Workbench::surveyed, this, [this](const Survey& survey) {
    const bool usable = !survey.inventory.devices.empty();
    settings_->setSurvey(survey.catalog, survey.inventory);
    controls_->button()->setEnabled(usable || workbench_.running());
    controls_->button()->setFocus();
    if (workbench_.run() == nullptr) controls_->setStatus(usable ? "" : "No OpenCL device");
    if (!usable) banner_->tellAndOfferRetry(asSentence(noDeviceAdvice(survey.inventory)));
  });
}

void MainWindow::startRun(Earlier earlier) {
  banner_->dismiss();
  saveChoices(settings_->choices());
  workbench_.start(settings_->choices(), earlier);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
  event->setAccepted(!workbench_.running() && event->mimeData()->hasUrls());
}

void MainWindow::dropEvent(QDropEvent* event) {
  const DroppedFiles files = sortDropped(event->mimeData()->urls());
  if (!files.image.isEmpty()) files_->openImage(files.image);
  workbench_.openRuns(files.runs, Earlier::kept);
  if (files.image.isEmpty() && files.runs.isEmpty()) {
    banner_->tell(
        "That holds no run or image on this computer; drop .jsonl files, or their folder.");
  }
}

void MainWindow::showRun() {
  const Run& run = *workbench_.run();
  controls_->showRun(workbench_.running() ? *workbench_.runs().back().run : run);
  results_->showResults(workbench_.runs(), workbench_.focus());
  images_->showRun(run, workbench_.chosen());
  charts_->refresh();
}

void MainWindow::closeEvent(QCloseEvent* event) {
  saveChoices(settings_->choices());
  QSettings().setValue("geometry", saveGeometry());
  QMainWindow::closeEvent(event);
}

}  // namespace clferry
