#include "ui/benchmarks/results/results_panel.hpp"

#include <QHeaderView>
#include <QLabel>
#include <QScopedValueRollback>
#include <QTreeView>
#include <QVBoxLayout>
#include <set>

#include "core/analysis/findings/findings.hpp"
#include "ui/benchmarks/results/results_delegate.hpp"
#include "ui/benchmarks/results/results_model.hpp"
#include "ui/widgets/appearance.hpp"
#include "ui/widgets/labels.hpp"

namespace clferry {

ResultsPanel::ResultsPanel()
    : model_(new ResultsModel(this)),
      finding_(plainLabel("finding")),
      caveats_(hintLabel("caveats")),
      table_(new QTreeView),
      footnote_(hintLabel("footnote")) {
  scaleFont(*finding_, 1.1);
  finding_->setText("Looking for devices…");
  finding_->setTextInteractionFlags(Qt::TextSelectableByMouse);

  table_->setObjectName("results");
  table_->setAccessibleName("Results");
  table_->setModel(model_);
  table_->setItemDelegate(new ResultsDelegate(table_));
  table_->setRootIsDecorated(false);
  table_->setUniformRowHeights(true);
  table_->setAutoScroll(false);
  table_->header()->setSectionsMovable(false);
  sizeColumns();
  table_->header()->moveSection(static_cast<int>(Column::note), model_->columnCount() - 1);
  showColumns(false, {});
  caveats_->hide();
  setFocusProxy(table_);

  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->setSpacing(3);
  layout->addWidget(finding_);
  layout->addWidget(caveats_);
  layout->addWidget(table_, 1);
  layout->addWidget(footnote_);

  connect(model_, &ResultsModel::modelReset, this, [this] {
    for (int row = 0; row < model_->rowCount(); ++row)
      table_->setFirstColumnSpanned(row, {}, !model_->caseAt(row));
    sizeColumns();
    widenColumns();
  });
  connect(table_->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
          [this](const QModelIndex& current) {
            const auto chosen = model_->caseAt(current.row());
            if (updating_ || !chosen) return;
            table_->scrollTo(current);
            Q_EMIT caseChosen(*chosen);
          });
}

// By their widest likely text, so that the columns stay still while the figures change.
void ResultsPanel::sizeColumns() {
  const std::array widest{"=00",
                          "Buffer to image",
                          "A bar beside 0.00 ms",
                          "Give or take",
                          "0.000 GB/s",
                          "Of best copy",
                          "Frames/s",
                          "0.000 ms",
                          "Device time",
                          "Samples",
                          "Notes",
                          "0.000 ms",
                          "0.00× slower",
                          "0.00× to 0.00× slower",
                          "inconclusive"};
  int column = 0;
  for (const char* text : widest) {
    table_->setColumnWidth(column++, table_->fontMetrics().horizontalAdvance(text) + 16);
  }
}

// A figure or a name that is cut short is of no use. Notes have what room is left, and a tip.
void ResultsPanel::widenColumns() {
  for (int column = 0; column < model_->columnCount(); ++column) {
    if (column == static_cast<int>(Column::note) || table_->isColumnHidden(column)) continue;
    int width = table_->columnWidth(column);
    for (int row = 0; row < model_->rowCount(); ++row) {
      if (model_->caseAt(row))
        width = std::max(width, table_->sizeHintForIndex(model_->index(row, column)).width());
    }
    table_->setColumnWidth(column, width);
  }
}

void ResultsPanel::showColumns(bool compared, const Results& results) {
  // Room for two lines, so that the table stays still while the sentence changes.
  finding_->setMinimumHeight(finding_->fontMetrics().lineSpacing() * (compared ? 1 : 2));
  const std::vector wanted = columnsFor(results);
  // The figures of a stream or of a comparison take the room of some that Details has too.
  std::set<Column> spare;
  if (compared || std::ranges::count(wanted, Column::latency) > 0)
    spare = {Column::event, Column::samples};
  if (compared)
    spare.insert({Column::margin, Column::rate, Column::limit, Column::frameRate, Column::latency});
  for (const Column column : allOf<Column>()) {
    table_->setColumnHidden(static_cast<int>(column),
                            spare.contains(column) || std::ranges::count(wanted, column) == 0);
  }
  for (int column = ResultsModel::firstChangeColumn; column < model_->columnCount(); ++column) {
    table_->setColumnHidden(column, !compared);
  }
}

void ResultsPanel::showAnswerOnly(bool only) {
  table_->setHidden(only);
  footnote_->setHidden(only);
  caveats_->setHidden(only || caveats_->text().isEmpty());
  setMaximumHeight(only ? finding_->fontMetrics().lineSpacing() * 2 : QWIDGETSIZE_MAX);
}

void ResultsPanel::mark(std::span<const std::size_t> cases) {
  QItemSelection rows;
  for (const std::size_t caseIndex : cases) {
    const QModelIndex row = model_->index(model_->rowOf(caseIndex), 0);
    rows.select(row, row);
    table_->scrollTo(row);
  }
  table_->selectionModel()->select(rows,
                                   QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
  table_->scrollTo(table_->currentIndex());
}

void ResultsPanel::invite(const Inventory& inventory) {
  finding_->setText(inventory.devices.empty()
                        ? "With no device, you can still open saved runs and the recorded lessons."
                        : "Press Run to find the fastest correct route on this device.");
}

void ResultsPanel::showResults(const OpenRuns& runs) {
  const QScopedValueRollback updating(updating_, true);
  const NamedRun& shown = *runs.shown();
  const Focus focus = runs.focus();
  const bool compared = focus.run != focus.baseline;
  const Changes changes = compared ? changesOf(runs.all()[focus.baseline], shown) : Changes();
  model_->setResults(runs.rows(), changes.cases);
  showColumns(compared, shown.results);
  const std::pair finished(shown.run->finished() ? shown.run.get() : nullptr,
                           runs.all()[focus.baseline].run.get());
  if (std::exchange(widenedFor_, finished) != finished) widenColumns();
  caveats_->setText(compared ? joinedText(caveatsOf(changes), ' ') : QString());
  caveats_->setVisible(compared && !table_->isHidden());
  if (const int row = model_->rowOf(focus.caseIndex); row != table_->currentIndex().row()) {
    table_->setCurrentIndex(model_->index(row, 0));
  }
  const std::string finding =
      compared ? summaryOf(changes) : findingAbout(focus.caseIndex, shown.results);
  const char* nothing = shown.run->finished() ? "No case of this run has figures." : "Measuring…";
  finding_->setText(finding.empty() ? nothing : qtText(finding));
  footnote_->setText(
      "Give or take is the median's 95% interval. Device time is by the device's own clock. Bytes "
      "that "
      "stay on the device count twice: read and written. Of best copy is a rate's share of the "
      "fastest copy that goes the same way. " +
      joinedText(footnotesOf(shown.results), ' '));
}

}  // namespace clferry
