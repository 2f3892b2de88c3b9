#include "ui/main_window.hpp"

#include <QBoxLayout>
#include <QDropEvent>
#include <QMenuBar>
#include <QMimeData>
#include <QSettings>
#include <QSplitter>

#include "ui/banner.hpp"
#include "ui/files/image_opener.hpp"
#include "ui/images/image_pane.hpp"
#include "ui/labels.hpp"
#include "ui/results/result_tabs.hpp"
#include "ui/results/results_panel.hpp"
#include "ui/settings/saved_choices.hpp"
#include "ui/settings/settings_panel.hpp"
#include "ui/widgets/run_controls.hpp"
#include "ui/widgets/window_frame.hpp"
#include "ui/workbench/file_menu.hpp"
#include "ui/workbench/menus.hpp"
#include "ui/workbench/run_bar.hpp"

namespace clferry {

MainWindow::MainWindow(const QString& worker)
    : workbench_(worker),
      settings_(new SettingsPanel),
      controls_(new RunControls(workbench_.survey())),
      banner_(new Banner(*this, workbench_.survey())),
      results_(new ResultsPanel),
      tabs_(new ResultTabs(workbench_)),
      images_(new ImagePane),
      opener_(new ImageOpener(workbench_.errands(), this)),
      files_(new FileMenu(workbench_, *opener_, [this] { return tabs_->chart(); }, this)) {
  setAcceptDrops(true);
  layOut();
  addMenus();
  wireParts();
  wireWorkbench();
  setUpWindow(*this, "clferry");
  restoreGeometry(QSettings().value("geometry").toByteArray());

  const Choices choices = savedChoices();
  settings_->setChoices(choices);
  if (!choices.image.isEmpty() && !hasRawEnding(choices.image)) opener_->open(choices.image);
  workbench_.survey().look();
}

void MainWindow::layOut() {
  auto* left = new QVBoxLayout;
  left->addWidget(settings_, 1);
  left->addWidget(controls_);
  auto* right = new QVBoxLayout;
  right->addWidget(banner_);
  right->addWidget(new RunBar(workbench_));
  right->addWidget(
      splitOf(Qt::Vertical, splitOf(Qt::Horizontal, tabs_, images_, 0.66), results_, 0.485), 1);
  setCentralWidget(new QWidget);
  auto* columns = new QHBoxLayout(centralWidget());
  columns->setSpacing(10);
  columns->addLayout(left);
  columns->addLayout(right, 1);
}

void MainWindow::addMenus() {
  tabs_->menu()->addActions(files_->chartActions());
  menuBar()->addMenu(files_);
  menuBar()->addMenu(runMenu(this, workbench_, *controls_, [this] { startRun(Earlier::kept); }));
  menuBar()->addMenu(viewMenu(this, tabs_->tabActions(), tabs_->menu(), results_));
  menuBar()->addMenu(toolsMenu(this, workbench_, settings_->frame()));
  menuBar()->addMenu(helpMenu(this));
}

void MainWindow::wireParts() {
  connect(controls_, &RunControls::runAsked, this, [this] { startRun(Earlier::closed); });
  connect(controls_, &RunControls::stopAsked, &workbench_, &Workbench::stop);
  connect(&settings_->frame(), &FrameFields::imageAsked, opener_, &ImageOpener::askForFile);
  connect(opener_, &ImageOpener::opened, &settings_->frame(), &FrameFields::useImage);
  connect(settings_, &SettingsPanel::phantomChosen, images_, &ImagePane::showPhantom);
  connect(settings_, &SettingsPanel::imageChosen, images_, &ImagePane::showFrame);
  connect(results_, &ResultsPanel::caseChosen, &workbench_, &Workbench::choose);
  connect(tabs_, &ResultTabs::casesChosen, this, [this](const std::vector<std::size_t>& cases) {
    workbench_.choose(cases.front());
    results_->mark(cases);
  });
  connect(tabs_, &ResultTabs::chartChanged, files_, &FileMenu::updateActions);
}

void MainWindow::wireWorkbench() {
  connect(&workbench_, &Workbench::runReplaced, images_, &ImagePane::followRun);
  connect(&workbench_, &Workbench::changed, this, &MainWindow::showRun);
  connect(&workbench_, &Workbench::runningChanged, this, [this](bool running) {
    controls_->setRunning(running);
    settings_->setEnabled(!running);
    files_->updateActions();
  });
  connect(&workbench_.errands(), &Errands::problem, banner_, &Banner::tell);
  connect(&workbench_.errands(), &Errands::saved, controls_, &RunControls::setStatus);
  connect(&workbench_.errands(), &Errands::busyChanged, this,
          [this](bool busy) { setCursor(busy ? Qt::BusyCursor : Qt::ArrowCursor); });
  connect(&workbench_.survey(), &DeviceSurvey::finished, this, [this] {
    settings_->setSurvey(workbench_.survey().catalog(), workbench_.survey().inventory());
    if (workbench_.runs().shown() == nullptr) results_->invite(workbench_.survey().inventory());
  });
}

void MainWindow::startRun(Earlier earlier) {
  banner_->dismiss();
  saveChoices(settings_->choices());
  workbench_.start(settings_->choices(), settings_->frame().image(), earlier);
}

void MainWindow::showRun() {
  const OpenRuns& runs = workbench_.runs();
  const NamedRun& shown = *runs.shown();
  setWindowTitle(shown.file.empty() ? "clferry" : qtText(shown.file) + " – clferry");
  controls_->showRun(*(workbench_.running() ? runs.all().back() : shown).run);
  results_->showResults(runs);
  images_->showRun(*shown.run, runs.focus().caseIndex);
  tabs_->refresh();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
  event->setAccepted(!workbench_.running() && event->mimeData()->hasUrls());
}

void MainWindow::dropEvent(QDropEvent* event) { files_->openDropped(event->mimeData()->urls()); }

void MainWindow::closeEvent(QCloseEvent* event) {
  saveChoices(settings_->choices());
  QSettings().setValue("geometry", saveGeometry());
  QMainWindow::closeEvent(event);
}

}  // namespace clferry
