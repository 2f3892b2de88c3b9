#include "ui/program/trace_tabs.hpp"

#include <QAction>
#include <QBoxLayout>
#include <QFontDatabase>
#include <QPlainTextEdit>
#include <QScrollBar>
#include <QStackedWidget>
#include <QToolButton>

#include "ui/program/finding_cards.hpp"
#include "ui/program/totals_table.hpp"
#include "ui/widgets/snug_tab_bar.hpp"

namespace clferry {

TraceTabs::TraceTabs()
    : tabs_(new SnugTabBar),
      pages_(new QStackedWidget),
      findings_(new FindingCards),
      kernels_(new TotalsTable("Kernels")),
      transfers_(new TotalsTable("Transfers")),
      calls_(new TotalsTable("Calls")),
      changes_(new TotalsTable("Changes")),
      output_(new QPlainTextEdit),
      tune_(new QToolButton) {
  tabs_->setObjectName("traceTabs");
  tabs_->setAccessibleName("Views of the trace");
  pages_->setFrameShape(QFrame::StyledPanel);
  output_->setObjectName("output");
  output_->setAccessibleName("What the program printed");
  output_->setPlaceholderText("What the program prints appears here.");
  output_->setReadOnly(true);
  output_->setFrameShape(QFrame::NoFrame);
  output_->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
  output_->setMaximumBlockCount(5000);
  add("Findings", findings_);
  for (TotalsTable* table : {kernels_, transfers_, calls_, changes_}) {
    add(table->accessibleName(), table);
    connect(table, &TotalsTable::callChosen, this, &TraceTabs::callChosen);
  }
  add("Output", output_);
  connect(findings_, &FindingCards::callChosen, this, &TraceTabs::callChosen);
  connect(tabs_, &QTabBar::currentChanged, pages_, &QStackedWidget::setCurrentIndex);

  tune_->setObjectName("tune");
  tune_->setText("Tune This Kernel");
  tune_->setToolTip(
      "Runs the program again, saves one launch of the chosen kernel, and opens it in the Kernel "
      "page");
  tune_->hide();
  connect(tabs_, &QTabBar::currentChanged, this,
          [this] { tune_->setVisible(pages_->currentWidget() == kernels_); });
  connect(tune_, &QToolButton::clicked, this, [this] {
    const auto row = static_cast<std::size_t>(
        std::max(kernels_->indexOfTopLevelItem(kernels_->currentItem()), 0));
    if (row < kernelNames_.size()) Q_EMIT tuningWanted(kernelNames_[row], kernelNames_);
  });

  auto* bar = new QHBoxLayout;
  bar->addWidget(tabs_, 1);
  bar->addWidget(tune_);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->setSpacing(0);
  layout->addLayout(bar);
  layout->addWidget(pages_, 1);
}

void TraceTabs::add(const QString& title, QWidget* page) {
  const int index = tabs_->addTab(title);
  pages_->addWidget(page);
  addAction(title, QKeySequence(QString("Ctrl+%1").arg(index + 1)), this, [this, index, page] {
    tabs_->setCurrentIndex(index);
    page->setFocus(Qt::ShortcutFocusReason);
  });
}

void TraceTabs::showReport(const trace::Report& report, const trace::Report* baseline,
                           bool complete) {
  if (!complete) {
    findings_->showMessage(
        "Findings come when the program has ended, and better routes have been measured at its "
        "sizes.");
  } else if (report.whyEmpty.empty()) {
    findings_->showReport(report);
  } else {
    findings_->showMessage("An empty trace has no findings.");
  }
  kernelNames_ = kernelNames(report);
  tune_->setEnabled(complete && !kernelNames_.empty());
  kernels_->showTotals(kernelTotals(report));
  transfers_->showTotals(transferTotals(report));
  calls_->showTotals(callTotals(report));
  const bool compared = baseline != nullptr && complete && report.whyEmpty.empty();
  if (compared) changes_->showTotals(changeTotals(changesOf(*baseline, report)));
  const int changes = pages_->indexOf(changes_);
  if (!compared && tabs_->currentIndex() == changes) turnToFindings();
  if (compared != tabs_->isTabVisible(changes)) tabs_->setTabVisible(changes, compared);
  actions().at(changes)->setEnabled(compared);
}

void TraceTabs::clearOutput() { output_->clear(); }

void TraceTabs::addOutput(const QString& text) {
  QScrollBar* bar = output_->verticalScrollBar();
  const bool follows = bar->value() == bar->maximum();
  QTextCursor end(output_->document());
  end.movePosition(QTextCursor::End);
  end.insertText(text);
  if (follows) bar->setValue(bar->maximum());
}

void TraceTabs::turnToFindings() { tabs_->setCurrentIndex(pages_->indexOf(findings_)); }

void TraceTabs::turnToOutput() { tabs_->setCurrentIndex(pages_->indexOf(output_)); }

}  // namespace clferry
