#include "ui/program/lines_view.hpp"

#include <QLabel>
#include <QTimer>

#include "core/trace/lines/line_tables.hpp"
#include "core/trace/tables.hpp"
#include "ui/widgets/events.hpp"
#include "ui/widgets/labels.hpp"
#include "ui/widgets/layouts.hpp"
#include "ui/widgets/reports/table_view.hpp"

namespace clferry {

LinesView::LinesView()
    : largest_(new TableView("lines", "The largest lines")),
      title_(hintLabel("sourceFile")),
      source_(new TableView("source", "Source")) {
  setAccessibleName("Lines");
  setFocusProxy(largest_);
  largest_->setFrameShape(QFrame::NoFrame);
  source_->setFrameShape(QFrame::NoFrame);
  title_->setContentsMargins(6, 3, 6, 3);
  title_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  QWidget* file = paneOf(stacked({{source_, 1}, title_}, 0));
  setLayout(stacked({splitOf(Qt::Horizontal, largest_, file, 0.3)}));
  // Until it is on show, it does not know where its middle is.
  whenever(*this, QEvent::Show, [this] {
    QTimer::singleShot(0, this, [this] {
      source_->scrollTo(source_->currentIndex(), QAbstractItemView::PositionAtCenter);
    });
  });

  connect(largest_, &TableView::subjectChosen, this, &LinesView::showLine);
  connect(source_, &TableView::subjectChosen, largest_, &TableView::choose);
  for (const TableView* table : {largest_, source_})
    connect(table, &TableView::subjectChosen, this, &LinesView::lineChosen);
  connect(source_, &TableView::activated, this, &LinesView::askForFinding);
  connect(source_, &TableView::clicked, this, [this](const QModelIndex& cell) {
    if (source_->model()->headerData(cell.column(), Qt::Horizontal) == trace::findingColumn)
      askForFinding();
  });
}

void LinesView::showTrace(std::shared_ptr<const OpenTrace> shown, bool complete) {
  if (std::exchange(complete_, complete) == complete && shown == shown_) return;
  // A trace that grows puts its lines in another order.
  std::optional<std::size_t> line;
  if (const auto chosen = largest_->chosen();
      chosen && shown && shown_ && shown->file == shown_->file)
    line = placeAmongLines(shown->report, shown_->report.lines.at(*chosen).line);
  shown_ = std::move(shown);
  file_.reset();
  const trace::Report none;
  const trace::Report& figures = shown_ ? shown_->report : none;
  report::Table table = lineTotals(figures, trace::mostTotals);
  table.removeColumns({"Mostly", "Calls"});
  if (figures.loop) table.removeColumns({"Whole run"});
  largest_->showTable(std::move(table));
  if (figures.lines.empty()) return showFile({});
  showLine(line ? *line : linesByWeight(figures).front());
}

void LinesView::showLine(std::size_t line) {
  const auto& lines = shown_->report.lines;
  const trace::Line& wanted = lines.at(line).line;
  largest_->choose(line);
  largest_->scrollTo(largest_->currentIndex());
  showFile(wanted.file);
  // The row of a line with several functions has one of them as its subject.
  for (const std::size_t place : linesByWeight(shown_->report)) {
    if (lines[place].line.file != wanted.file || lines[place].line.number != wanted.number)
      continue;
    source_->choose(place);
    break;
  }
  source_->scrollTo(source_->currentIndex(), QAbstractItemView::PositionAtCenter);
}

void LinesView::showFile(const std::string& file) {
  if (std::exchange(file_, file) == file) return;
  source_->setVisible(!file.empty());
  title_->setAlignment(file.empty() ? Qt::AlignCenter : Qt::AlignLeft);
  if (file.empty()) return title_->setText("No source of your own is known here.");
  const trace::SourceText text =
      complete_ && shown_->trace.status
          ? trace::readSource(file, shown_->trace.notes.sources)
          : trace::SourceText{.whyNone = "Its text comes when the run has ended."};
  title_->setText(qtText(text.whyNone.empty() ? file : file + ": " + text.whyNone));
  report::Table table = sourceTable(shown_->report, file, text);
  if (shown_->report.loop) table.removeColumns({"Whole run"});
  source_->showTable(std::move(table));
}

void LinesView::askForFinding() {
  const auto line = source_->chosen();
  if (!line) return;
  const trace::Line& chosen = shown_->report.lines.at(*line).line;
  for (const trace::Finding& finding : shown_->report.findings) {
    if (finding.line.file != chosen.file || finding.line.number != chosen.number) continue;
    Q_EMIT findingWanted(placeAmongLines(shown_->report, finding.line).value_or(*line));
    return;
  }
}

}  // namespace clferry
