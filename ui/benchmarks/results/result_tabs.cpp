#include "ui/benchmarks/results/result_tabs.hpp"

#include <QAction>
#include <QStackedWidget>

#include "core/analysis/findings/digest.hpp"
#include "core/analysis/results/result_text.hpp"
#include "core/analysis/run_report.hpp"
#include "ui/benchmarks/results/code_pane.hpp"
#include "ui/benchmarks/results/welcome_pane.hpp"
#include "ui/benchmarks/run_store.hpp"
#include "ui/charts/chart_menu.hpp"
#include "ui/charts/chart_view.hpp"
#include "ui/widgets/appearance.hpp"
#include "ui/widgets/fields.hpp"
#include "ui/widgets/reports/document_view.hpp"
#include "ui/widgets/snug_tab_bar.hpp"

namespace clferry {

ResultTabs::ResultTabs(RunStore& store)
    : store_(&store),
      tabs_(new SnugTabBar),
      pages_(new QStackedWidget),
      view_(new ChartView),
      menu_(new ChartMenu(*view_, this)),
      details_(new DocumentView("details", "Details")),
      findings_(new DocumentView("findings", "Findings")),
      code_(new CodePane),
      welcome_(welcomePane([this](const QString& name) { Q_EMIT pageWanted(name); })) {
  tabs_->setObjectName("chartTabs");
  tabs_->setAccessibleName("Views of the run");
  for (const auto word : namesOf(ChartKind{})) addTab(asTitle(word));
  for (const char* title : {"Details", "Findings", "Code"}) addTab(title);
  showUsefulTabs();
  details_->setPlaceholderText("Every figure of the chosen row appears here.");
  pages_->setFrameShape(QFrame::StyledPanel);
  for (QWidget* page : std::array<QWidget*, 5>{view_, details_, findings_, code_, welcome_})
    pages_->addWidget(page);
  pages_->setCurrentWidget(welcome_);

  scaleFont(*view_, 1.1);
  view_->offerChoice([this](std::size_t caseIndex) { store_->choose(caseIndex); });
  view_->setContextMenuPolicy(Qt::CustomContextMenu);
  connect(view_, &QWidget::customContextMenuRequested, this,
          [this](QPoint at) { menu_->popup(view_->mapToGlobal(at)); });

  setLayout(stacked({tabs_, {pages_, 1}}, 0));
  connect(tabs_, &QTabBar::currentChanged, this, &ResultTabs::refresh);
  connect(findings_, &DocumentView::subjectChosen, this, [this](std::size_t place) {
    Q_EMIT casesChosen(std::vector(shownFindings_.at(place).cases));
  });
  connect(menu_, &ChartMenu::wishChanged, this, &ResultTabs::refresh);
  connect(store_, &RunStore::runningChanged, menu_, [this](bool running) {
    if (running) menu_->showAllSeries();
  });
}

void ResultTabs::addTab(const QString& title) {
  const int index = tabs_->addTab(title);
  addAction(title, this, [this, index] {
    tabs_->setCurrentIndex(index);
    pages_->currentWidget()->setFocus(Qt::ShortcutFocusReason);
  });
}

QMenu* ResultTabs::menu() const { return menu_; }

void ResultTabs::showUsefulTabs() {
  const QSignalBlocker quiet(tabs_);
  const NamedRun* shown = store_->runs().shown();
  for (const ChartKind kind : allOf<ChartKind>()) {
    const int index = static_cast<int>(kind);
    const bool useful = shown == nullptr ? planHas(kind, {}) : planHas(kind, shown->results);
    if (!useful && tabs_->currentIndex() == index) tabs_->setCurrentIndex(0);
    if (useful != tabs_->isTabVisible(index)) tabs_->setTabVisible(index, useful);
    actions().at(index)->setEnabled(useful);
  }
  // The keys count the tabs that can be seen.
  int seen = 0;
  for (QAction* action : actions())
    action->setShortcut(action->isEnabled() ? QString("Ctrl+%1").arg(++seen) : QString());
}

void ResultTabs::refresh() {
  showUsefulTabs();
  const auto charts = static_cast<int>(namesOf(ChartKind{}).size());
  pages_->setCurrentIndex(std::max(0, tabs_->currentIndex() - charts + 1));
  chart_ = {};
  if (const NamedRun* shown = store_->runs().shown()) {
    fillPage(*shown, store_->runs().focus());
  } else {
    pages_->setCurrentWidget(welcome_);
  }
  Q_EMIT chartChanged();
}

void ResultTabs::fillPage(const NamedRun& shown, Focus focus) {
  const Results& results = shown.results;
  const std::size_t chosen = focus.caseIndex;
  const QWidget* page = pages_->currentWidget();
  if (page == view_) {
    const auto kind = static_cast<ChartKind>(tabs_->currentIndex());
    chart_ = menu_->draw(chartOf(kind, store_->runs().all(), focus));
  } else if (page == findings_) {
    const bool ended = shown.run->finished();
    shownFindings_ = ended ? digestOf(results, shown.run->plan().device) : std::vector<Finding>();
    report::Document cards = documentOf(shownFindings_);
    if (shownFindings_.empty())
      cards.say(ended ? "This run has no figures to draw on." : "Findings come when the run ends.");
    findings_->showDocument(cards);
  } else if (page == details_ && chosen < results.cases.size()) {
    details_->showDocument({{report::Details{detailsOf(results.cases[chosen], results)}}});
  } else if (chosen < results.cases.size()) {
    code_->showCase(*shown.run, chosen);
  }
}

}  // namespace clferry
