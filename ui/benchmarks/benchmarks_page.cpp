#include "ui/benchmarks/benchmarks_page.hpp"

#include "core/analysis/changes/change_text.hpp"
#include "core/analysis/findings/headline.hpp"
#include "core/analysis/results/result_text.hpp"
#include "core/base/system/host.hpp"
#include "core/run/experiment.hpp"
#include "ui/benchmarks/results/result_tabs.hpp"
#include "ui/benchmarks/results/results_panel.hpp"
#include "ui/benchmarks/results/run_bar.hpp"
#include "ui/benchmarks/settings/saved_choices.hpp"
#include "ui/benchmarks/settings/settings_panel.hpp"
#include "ui/session/history.hpp"
#include "ui/widgets/events.hpp"
#include "ui/widgets/headline.hpp"
#include "ui/widgets/images/image_pane.hpp"
#include "ui/widgets/layouts.hpp"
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
      headline_(new Headline("finding")),
      results_(new ResultsPanel),
      tabs_(new ResultTabs(store_)),
      images_(new ImagePane) {
  headline_->say("Looking for devices…");
  // Room for two lines, so that the chart stays still while the sentence changes.
  const auto fit = [this] { headline_->setMinimumHeight(2 * headline_->fontMetrics().height()); };
  whenever(*headline_, QEvent::FontChange, fit);
  fit();
  results_->hide();
  QWidget* above = splitOf(Qt::Horizontal, tabs_, images_, 0.703);
  setLayout(
      stacked({headline_, new RunBar(store_), {splitOf(Qt::Vertical, above, results_, 0.55), 1}}));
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

  addOpenings();
  addChartExports();
  addRunExports();
  QMenu& view = menu(Menu::view);
  view.addActions(tabs_->tabActions());
  table_ = asTool(view.addAction("Results &Table", QKeySequence("F6")), Symbol::table, "Table");
  table_->setCheckable(true);
  table_->setToolTip("Every figure, and what it means (F6)");
  connect(table_, &QAction::toggled, results_, &QWidget::setVisible);
  connect(table_, &QAction::triggered, results_, [this](bool on) {
    if (on) results_->setFocus(Qt::ShortcutFocusReason);
  });
  view.addSeparator();
  asTool(view.addMenu(tabs_->menu()), Symbol::chart, "Chart");
}

void BenchmarksPage::wire() {
  connect(settings_, &SettingsPanel::phantomChosen, images_, &ImagePane::showPhantom);
  connect(settings_, &SettingsPanel::imageChosen, images_, &ImagePane::showFrame);
  connect(settings_, &SettingsPanel::imageChosen, this,
          [this] { images_->calibrate(session().frame().calibration()); });
  connect(results_, &ResultsPanel::caseChosen, &store_, &RunStore::choose);
  connect(tabs_, &ResultTabs::casesChosen, this, [this](const std::vector<std::size_t>& cases) {
    store_.choose(cases.front());
    table_->setChecked(true);
    results_->mark(cases);
  });
  connect(tabs_, &ResultTabs::pageWanted, &session(), &Session::pageWanted);
  connect(&store_, &RunStore::runReplaced, images_, &ImagePane::followRun);
  connect(&store_, &RunStore::changed, this, &BenchmarksPage::showRun);
  connect(&session(), &Session::scanned, this, [this] {
    if (store_.runs().shown() != nullptr) return;
    headline_->say(session().inventory().devices.empty()
                       ? "With no device, you can still open saved runs and the recorded lessons."
                       : "Press Run to find the fastest correct route on this device.");
  });
  whenEdited(*settings_, [this] { markIfEdited(); });
  connect(&session().frame(), &FrameFields::changed, this, &BenchmarksPage::markIfEdited);
  connect(&session().devices(), &DeviceFields::changed, this, &BenchmarksPage::markIfEdited);
}

QWidget* BenchmarksPage::settings() const { return settings_; }

void BenchmarksPage::saveSettings() const { saveChoices(settings_->choices()); }

void BenchmarksPage::openRuns(const QStringList& paths, Earlier earlier) {
  measured_.reset();
  store_.openRuns(paths, earlier);
}

void BenchmarksPage::markIfEdited() {
  headline_->setOutOfDate(
      measured_ &&
      *measured_ != std::pair(settings_->choices(), session().frame().image().bytes().data()));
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
  measured_.emplace(choices, image.bytes().data());
  store_.follow(runner, earlier);
  runner.start(jobOf(std::move(plans), image), Supervisor::Pictures::wholeFrames);
}

void BenchmarksPage::showRun() {
  const OpenRuns& runs = store_.runs();
  const NamedRun& shown = *runs.shown();
  setWindowTitle(qtText(shown.file));
  setStatus(qtText(statusOf(*(store_.running() ? runs.all().back() : shown).run)));
  const Focus focus = runs.focus();
  const bool compared = focus.run != focus.baseline;
  const Changes changes = compared ? changesOf(runs.all()[focus.baseline], shown) : Changes();
  const bool ticked =
      measured_ &&
      measured_->first.flags != experimentNamed(measured_->first.experiment.toStdString()).flags;
  const std::string answer = compared ? summaryOf(changes)
                                      : headlineAbout(focus.caseIndex, shown.results,
                                                      ticked ? Asked::flags : Asked::fastest);
  const char* nothing = shown.run->finished() ? "No case of this run has figures." : "Measuring…";
  headline_->say(answer.empty() ? nothing : qtText(answer));
  markIfEdited();
  results_->showResults(runs, compared ? &changes : nullptr);
  images_->showRun(*shown.run, focus.caseIndex);
  tabs_->refresh();
}

}  // namespace clferry
