#include "ui/charts/chart_tabs.hpp"

#include <QAction>
#include <QBoxLayout>
#include <QScrollBar>
#include <QStackedWidget>
#include <QTabBar>
#include <QTextBrowser>
#include <QToolButton>

#include "core/model/result_text.hpp"
#include "ui/charts/chart_view.hpp"
#include "ui/labels.hpp"
#include "ui/workbench.hpp"

namespace clferry {

ChartTabs::ChartTabs(const Workbench& workbench)
    : workbench_(&workbench),
      tabs_(new QTabBar),
      top_(new QHBoxLayout),
      pages_(new QStackedWidget),
      view_(new ChartView),
      details_(new QTextBrowser) {
  tabs_->setObjectName("chartTabs");
  tabs_->setDrawBase(false);
  tabs_->setExpanding(false);
  for (const auto word : namesOf(ChartKind{})) addTab(asSentence(word).chopped(1));
  addTab("Details");
  showUsefulTabs();
  details_->setFrameShape(QFrame::NoFrame);
  details_->setPlaceholderText("Every figure of the chosen row appears here.");
  pages_->setFrameShape(QFrame::StyledPanel);
  pages_->addWidget(view_);
  pages_->addWidget(details_);

  top_->setSpacing(2);
  top_->addWidget(tabs_, 1);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->setSpacing(0);
  layout->addLayout(top_);
  layout->addWidget(pages_, 1);
  connect(tabs_, &QTabBar::currentChanged, this, &ChartTabs::refresh);
}

void ChartTabs::addTab(const QString& title) {
  const int index = tabs_->addTab(title);
  addAction(title, QKeySequence(QString("Ctrl+%1").arg(index + 1)), this,
            [this, index] { tabs_->setCurrentIndex(index); });
}

void ChartTabs::addExportButton(const QList<QAction*>& actions) {
  auto* button = new QToolButton;
  button->setText("Export ");
  button->setAutoRaise(true);
  button->setPopupMode(QToolButton::InstantPopup);
  button->addActions(actions);
  top_->addWidget(button);
}

void ChartTabs::showUsefulTabs() {
  const QSignalBlocker quiet(tabs_);
  for (const ChartKind kind : allOf<ChartKind>()) {
    const int index = static_cast<int>(kind);
    const bool useful = planHas(kind, workbench_->results());
    if (!useful && tabs_->currentIndex() == index) tabs_->setCurrentIndex(0);
    if (useful != tabs_->isTabVisible(index)) tabs_->setTabVisible(index, useful);
    actions().at(index)->setEnabled(useful);
  }
}

void ChartTabs::refresh() {
  showUsefulTabs();
  const auto tab = static_cast<std::size_t>(tabs_->currentIndex());
  const bool charted = tab < namesOf(ChartKind{}).size();
  const Run* run = workbench_->run();
  const Results& results = workbench_->results();
  const std::size_t chosen = workbench_->chosen();
  pages_->setCurrentIndex(charted ? 0 : 1);
  chart_ = {};
  if (run != nullptr && charted) {
    chart_ = chartOf(static_cast<ChartKind>(tab), *run, results, chosen);
    view_->setChartData(chart_);
  } else if (chosen < results.cases.size()) {
    const int scrolled = details_->verticalScrollBar()->value();
    details_->setHtml(asRichText(detailsOf(results.cases[chosen], results)));
    details_->verticalScrollBar()->setValue(scrolled);
  }
  Q_EMIT chartChanged();
}

}  // namespace clferry
