#include "ui/benchmarks/benchmarks_page.hpp"

#include <QBoxLayout>
#include <QSplitter>

#include "core/analysis/results/result_text.hpp"
#include "core/system/host.hpp"
#include "ui/benchmarks/file_actions.hpp"
#include "ui/benchmarks/results/result_tabs.hpp"
#include "ui/benchmarks/results/results_panel.hpp"
#include "ui/benchmarks/results/run_bar.hpp"
#include "ui/benchmarks/settings/saved_choices.hpp"
#include "ui/benchmarks/settings/settings_panel.hpp"
#include "ui/session/recent_files.hpp"
#include "ui/widgets/images/image_pane.hpp"
#include "ui/widgets/splitter.hpp"
#include "ui/widgets/symbols.hpp"

namespace clferry {

BenchmarksPage::BenchmarksPage(Session& session)
    : Page(session, {.name = "Benchmarks",
                     .shortcut = "Ctrl+B",
                     .icon = "M4 3v18M4 7h16M4 12h8M4 17h12",
                     .manual = "window.md#results",
                     .endings = {"jsonl"},
                     .usesSeveralDevices = true}),
      store_(session.tasks()),
      settings_(new SettingsPanel(session)),
      results_(new ResultsPanel),
      tabs_(new ResultTabs(store_)),
      images_(new ImagePane),
      files_(
          new FileActions(menu(Menu::file), session, store_, [this] { return tabs_->chart(); })) {
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->addWidget(new RunBar(store_));
  layout->addWidget(
      splitOf(Qt::Vertical, splitOf(Qt::Horizontal, tabs_, images_, 0.69), results_, 0.485), 1);
  fillMenus();
  wire();

  const Choices choices = savedChoices();
  settings_->setChoices(choices);
  if (!choices.image.isEmpty() && !hasRawEnding(choices.image))
    session.frame().openImage(choices.image);
}

void BenchmarksPage::fillMenus() {
  QAction* compare = menu(Menu::run).addAction("Run and &Compare", QKeySequence("Shift+F5"), this,
                                               [this] { runWith(Earlier::kept); });
  connect(&session(), &Session::stateChanged, compare,
          [this, compare] { compare->setEnabled(session().canRun()); });

  tabs_->menu()->addActions(files_->chartActions());
  QMenu& view = menu(Menu::view);
  view.addActions(tabs_->tabActions());
  view.addAction("Results &Table", QKeySequence("F6"), this,
                 [this] { results_->setFocus(Qt::ShortcutFocusReason); });
  presentImages_ =
      view.addAction("Present the &Images", QKeySequence("F10"), this, &BenchmarksPage::showParts);
  asTool(presentImages_, Symbol::images, "Images")->setCheckable(true);
  presentImages_->setVisible(false);
  view.addSeparator();
  view.addMenu(tabs_->menu());
}

void BenchmarksPage::wire() {
  connect(settings_, &SettingsPanel::phantomChosen, images_, &ImagePane::showPhantom);
  connect(settings_, &SettingsPanel::imageChosen, images_, &ImagePane::showFrame);
  connect(settings_, &SettingsPanel::imageChosen, this,
          [this] { images_->calibrate(session().frame().calibration()); });
  connect(results_, &ResultsPanel::caseChosen, &store_, &RunStore::choose);
  connect(tabs_, &ResultTabs::casesChosen, this, [this](const std::vector<std::size_t>& cases) {
    store_.choose(cases.front());
    results_->mark(cases);
  });
  connect(tabs_, &ResultTabs::pageWanted, &session(), &Session::pageWanted);
  connect(tabs_, &ResultTabs::chartChanged, files_, &FileActions::updateActions);
  connect(&store_, &RunStore::runReplaced, images_, &ImagePane::followRun);
  connect(&store_, &RunStore::changed, this, &BenchmarksPage::showRun);
  connect(&session(), &Session::scanned, this, [this] {
    if (store_.runs().shown() == nullptr) results_->invite(session().inventory());
  });
}

QWidget* BenchmarksPage::settings() const { return settings_; }

void BenchmarksPage::saveSettings() const { saveChoices(settings_->choices()); }

void BenchmarksPage::present(bool on) {
  presentImages_->setVisible(on);
  results_->showAnswerOnly(on);
  showParts();
}

void BenchmarksPage::showParts() {
  const bool presenting = presentImages_->isVisible();
  tabs_->setVisible(!presenting || !presentImages_->isChecked());
  images_->setVisible(!presenting || presentImages_->isChecked());
}

void BenchmarksPage::runWith(Earlier earlier) {
  session().run<PlanRunner>(*this, [&](PlanRunner& runner) { measure(runner, earlier); });
}

void BenchmarksPage::measure(PlanRunner& runner, Earlier earlier) {
  saveSettings();
  const Choices choices = settings_->choices();
  const Frame image = session().frame().image();
  const Catalog& catalog = session().catalog();
  std::vector<Plan> plans;
  for (const DeviceInfo& device : session().devices().allChosen()) {
    Request request = requestOf(choices, catalog, device, image);
    if (!image.empty()) request.useImage(session().frame().imageName(), image.shape());
    plans.push_back(makePlan(request, catalog, device, thisMachine().memory));
  }
  keepRuns(runner, titleOf(choices, plans.front()), *this);
  store_.follow(runner, earlier);
  runner.start(jobOf(std::move(plans), image), Supervisor::Pictures::wholeFrames);
}

void BenchmarksPage::showRun() {
  const OpenRuns& runs = store_.runs();
  const NamedRun& shown = *runs.shown();
  setWindowTitle(qtText(shown.file));
  setStatus(qtText(statusOf(*(store_.running() ? runs.all().back() : shown).run)));
  results_->showResults(runs);
  images_->showRun(*shown.run, runs.focus().caseIndex);
  tabs_->refresh();
}

}  // namespace clferry
