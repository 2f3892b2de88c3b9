#include "ui/kernel/tuning_tabs.hpp"

#include <QAction>
#include <QBoxLayout>
#include <QStackedWidget>
#include <QTextBrowser>
#include <QToolButton>

#include "core/analysis/results/result_text.hpp"
#include "core/kernel/report/tuning_text.hpp"
#include "ui/kernel/configuration_table.hpp"
#include "ui/kernel/heat_map_view.hpp"
#include "ui/widgets/appearance.hpp"
#include "ui/widgets/labels.hpp"
#include "ui/widgets/snug_tab_bar.hpp"

namespace clferry {

TuningTabs::TuningTabs()
    : bar_(new QHBoxLayout),
      tabs_(new SnugTabBar),
      pages_(new QStackedWidget),
      table_(new ConfigurationTable),
      heatMap_(new HeatMapView),
      checks_(new QTextBrowser) {
  tabs_->setObjectName("tuningTabs");
  tabs_->setAccessibleName("Views of the kernel's run");
  pages_->setFrameShape(QFrame::StyledPanel);
  checks_->setObjectName("checks");
  checks_->setAccessibleName("Checks");
  checks_->setFrameShape(QFrame::NoFrame);
  checks_->setPlaceholderText("Errors, and what was checked, appear here.");
  for (QWidget* page : std::array<QWidget*, 3>{table_, heatMap_, checks_}) {
    const int index = tabs_->addTab(page->accessibleName());
    pages_->addWidget(page);
    addAction(page->accessibleName(), QKeySequence(QString("Ctrl+%1").arg(index + 1)), this,
              [this, index, page] {
                tabs_->setCurrentIndex(index);
                page->setFocus(Qt::ShortcutFocusReason);
              });
  }
  connect(tabs_, &QTabBar::currentChanged, pages_, &QStackedWidget::setCurrentIndex);
  connect(heatMap_, &HeatMapView::caseChosen, this, [this](std::size_t index) {
    tabs_->setCurrentIndex(pages_->indexOf(table_));
    table_->choose(index);
  });
  bar_->setSpacing(4);
  bar_->addWidget(tabs_);
  bar_->addStretch();
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->setSpacing(0);
  layout->addLayout(bar_);
  layout->addWidget(pages_, 1);
}

void TuningTabs::addButton(QAction* action, const QString& objectName) {
  auto* button = new QToolButton;
  button->setDefaultAction(action);
  button->setObjectName(objectName);
  bar_->addWidget(button);
}

void TuningTabs::showTuning(const std::shared_ptr<const user::Tuning>& tuning) {
  tuning_ = tuning;
  tuning ? table_->showTuning(*tuning) : table_->forget();
  heatMap_->showTuning(tuning);
  if (!tuning) {
    told_.clear();
    if (pages_->currentWidget() == checks_) tabs_->setCurrentIndex(pages_->indexOf(table_));
  }
  showChecks();
}

void TuningTabs::tell(std::vector<std::string> lines, bool alarming) {
  told_ = std::move(lines);
  alarming_ = alarming;
  showChecks();
  tabs_->setCurrentIndex(pages_->indexOf(checks_));
}

void TuningTabs::showChecks() {
  QString markup;
  const auto add = [&](const std::vector<std::string>& lines, const QColor& ink) {
    for (const std::string& line : lines)
      markup += "<p style='margin: 3px; color: " + ink.name() + "'>" +
                qtText(line).toHtmlEscaped() + "</p>";
  };
  add(told_, alarming_ ? alarmText(palette()) : gainText(palette()));
  if (tuning_) {
    add(problemsOf(*tuning_), alarmText(palette()));
    add(checksOf(*tuning_), palette().color(QPalette::Text));
    add(footnotesOf(tuning_->results), mutedText(palette()));
  }
  if (std::exchange(markup_, markup) != markup) checks_->setHtml(markup);
}

}  // namespace clferry
