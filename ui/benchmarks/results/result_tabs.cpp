#include "ui/benchmarks/results/result_tabs.hpp"

#include <QAction>
#include <QBoxLayout>
#include <QScrollBar>
#include <QStackedWidget>
#include <QTextBrowser>
#include <QToolButton>

#include "core/analysis/results/result_text.hpp"
#include "ui/benchmarks/results/code_pane.hpp"
#include "ui/benchmarks/results/findings_pane.hpp"
#include "ui/benchmarks/results/welcome_pane.hpp"
#include "ui/benchmarks/run_store.hpp"
#include "ui/charts/chart_menu.hpp"
#include "ui/charts/chart_view.hpp"
#include "ui/widgets/labels.hpp"
#include "ui/widgets/snug_tab_bar.hpp"

namespace clferry {

ResultTabs::ResultTabs(RunStore& store)
    : store_(&store),
      tabs_(new SnugTabBar),
      pages_(new QStackedWidget),
      view_(new ChartView),
      menu_(new ChartMenu(*view_, this)),
      details_(new QTextBrowser),
      findings_(new FindingsPane),
      code_(new CodePane),
      welcome_(new WelcomePane) {
  tabs_->setObjectName("chartTabs");
  tabs_->setAccessibleName("Views of the run");
  for (const auto word : namesOf(ChartKind{})) addTab(asTitle(word));
  for (const char* title : {"Details", "Findings", "Code"}) addTab(title);
  showUsefulTabs();
  details_->setAccessibleName("Details");
  details_->setFrameShape(QFrame::NoFrame);
  details_->setPlaceholderText("Every figure of the chosen row appears here.");
  pages_->setFrameShape(QFrame::StyledPanel);
  pages_->addWidget(view_);
  pages_->addWidget(details_);
  pages_->addWidget(findings_);
  pages_->addWidget(code_);
  pages_->addWidget(welcome_);
  pages_->setCurrentWidget(welcome_);

  auto* button = new QToolButton;
  button->setObjectName("chartMenu");
  button->setText("Chart ");
  button->setAutoRaise(true);
  button->setPopupMode(QToolButton::InstantPopup);
  button->setMenu(menu_);
  view_->setContextMenuPolicy(Qt::CustomContextMenu);
  connect(view_, &QWidget::customContextMenuRequested, this,
          [this](QPoint at) { menu_->popup(view_->mapToGlobal(at)); });

  auto* top = new QHBoxLayout;
  top->setSpacing(2);
  top->addWidget(tabs_, 1);
  top->addWidget(button);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->setSpacing(0);
  layout->addLayout(top);
  layout->addWidget(pages_, 1);
  connect(tabs_, &QTabBar::currentChanged, this, &ResultTabs::refresh);
  connect(findings_, &FindingsPane::casesChosen, this, &ResultTabs::casesChosen);
  connect(welcome_, &WelcomePane::pageWanted, this, &ResultTabs::pageWanted);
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
    findings_->showFindings(*shown.run, results);
  } else if (page == details_ && chosen < results.cases.size()) {
    const int scrolled = details_->verticalScrollBar()->value();
    details_->setHtml(asRichText(detailsOf(results.cases[chosen], results)));
    details_->verticalScrollBar()->setValue(scrolled);
  } else if (chosen < results.cases.size()) {
    code_->showCase(*shown.run, chosen);
  }
}

}  // namespace clferry
