#include "ui/program/trace_tabs.hpp"

#include <QFontDatabase>
#include <QPlainTextEdit>
#include <QScrollBar>
#include <QStackedWidget>
#include <QToolButton>

#include "core/trace/document.hpp"
#include "core/trace/lines/line_tables.hpp"
#include "core/trace/tables.hpp"
#include "ui/program/lines_view.hpp"
#include "ui/widgets/reports/document_view.hpp"
#include "ui/widgets/reports/table_view.hpp"

namespace clferry {

TraceTabs::TraceTabs()
    : Tabs("traceTabs", "Views of the trace"),
      findings_(new DocumentView("programFindings", "Findings")),
      lines_(new LinesView),
      kernels_(new TableView("kernels", "Kernels")),
      transfers_(new TableView("transfers", "Transfers")),
      calls_(new TableView("calls", "Calls")),
      changes_(new TableView("changes", "Changes")),
      output_(new QPlainTextEdit),
      tune_(new QToolButton) {
  output_->setObjectName("output");
  output_->setAccessibleName("Output");
  output_->setPlaceholderText("What the program prints appears here.");
  output_->setReadOnly(true);
  output_->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
  output_->setMaximumBlockCount(5000);
  addView(findings_);
  addView(lines_);
  for (TableView* table : {kernels_, transfers_, calls_, changes_}) {
    addView(table);
    connect(table, &TableView::subjectChosen, this, &TraceTabs::callChosen);
  }
  addView(output_);
  connect(findings_, &DocumentView::subjectChosen, this, &TraceTabs::callChosen);
  connect(findings_, &DocumentView::lineChosen, this, [this](std::size_t line) {
    turnToLine(line);
    pointAtLine(line);
  });
  connect(lines_, &LinesView::lineChosen, this, &TraceTabs::pointAtLine);
  connect(lines_, &LinesView::findingWanted, this, [this](std::size_t line) {
    turnToFindings();
    findings_->showFindingAt(line);
  });

  tune_->setObjectName("tune");
  tune_->setText("Tune This Kernel");
  tune_->setToolTip(
      "Runs the program again, saves one launch of the chosen kernel, and opens it in the Kernel "
      "page");
  tune_->hide();
  connect(&views(), &QStackedWidget::currentChanged, this,
          [this] { tune_->setVisible(views().currentWidget() == kernels_); });
  connect(tune_, &QToolButton::clicked, this, [this] {
    const auto row = static_cast<std::size_t>(std::max(kernels_->currentIndex().row(), 0));
    if (row < kernelNames_.size()) Q_EMIT tuningWanted(kernelNames_[row], kernelNames_);
  });

  addBesideTabs(tune_);
}

void TraceTabs::showReport(const trace::Report& report, const trace::Report* baseline,
                           bool complete) {
  if (!complete) {
    findings_->showMessage(
        "Findings come when the program has ended, and better routes have been measured at its "
        "sizes.");
  } else if (report.whyEmpty.empty()) {
    findings_->showDocument(findingsOf(report));
  } else {
    findings_->showMessage("An empty trace has no findings.");
  }
  kernelNames_ = kernelNames(report);
  tune_->setEnabled(complete && !kernelNames_.empty());
  kernels_->showTable(kernelTotals(report));
  transfers_->showTable(transferTotals(report));
  calls_->showTable(callTotals(report));
  const bool compared = baseline != nullptr && complete && report.whyEmpty.empty();
  if (compared) changes_->showTable(changeTotals(changesOf(*baseline, report)));
  offer(changes_, compared);
}

void TraceTabs::showLines(std::shared_ptr<const OpenTrace> shown, bool complete) {
  shown_ = std::move(shown);
  lines_->showTrace(shown_, complete);
}

void TraceTabs::showLineOf(std::size_t call) {
  const trace::Line& line = shown_->trace.originOf(shown_->trace.calls.at(call)).line;
  if (const auto place = placeAmongLines(shown_->report, line); place && line.isUsers())
    turnToLine(*place);
}

void TraceTabs::turnToLine(std::size_t line) {
  turnTo(lines_);
  lines_->showLine(line);
}

void TraceTabs::pointAtLine(std::size_t line) {
  const trace::LineTotal& total = shown_->report.lines.at(line);
  if (total.longest == trace::nowhere) {
    Q_EMIT spanChosen(total.longestSpan);
  } else {
    Q_EMIT callChosen(total.longest);
  }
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

void TraceTabs::turnToFindings() { turnTo(findings_); }

void TraceTabs::turnToOutput() { turnTo(output_); }

}  // namespace clferry
