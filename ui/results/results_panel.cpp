#include "ui/results/results_panel.hpp"

#include <QHeaderView>
#include <QLabel>
#include <QScopedValueRollback>
#include <QTreeView>
#include <QVBoxLayout>

#include "core/model/findings/findings.hpp"
#include "ui/labels.hpp"
#include "ui/results/bar_delegate.hpp"
#include "ui/results/results_model.hpp"

namespace clferry {

ResultsPanel::ResultsPanel()
    : model_(new ResultsModel(this)),
      finding_(plainLabel("finding")),
      caveats_(hintLabel("caveats")),
      table_(new QTreeView),
      footnote_(hintLabel("footnote")) {
  QFont font = finding_->font();
  font.setPointSizeF(font.pointSizeF() * 1.1);
  finding_->setFont(font);
  finding_->setText("Press Run to find the fastest correct route on this device.");
  finding_->setTextInteractionFlags(Qt::TextSelectableByMouse);

  table_->setObjectName("results");
  table_->setAccessibleName("Results");
  table_->setModel(model_);
  table_->setItemDelegate(new BarDelegate(table_));
  table_->setRootIsDecorated(false);
  table_->setUniformRowHeights(true);
  table_->setAutoScroll(false);
  table_->header()->setSectionsMovable(false);
  sizeColumns();
  table_->header()->moveSection(static_cast<int>(Column::note), model_->columnCount() - 1);
  showColumns(false);
  caveats_->hide();

  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->setSpacing(3);
  layout->addWidget(finding_);
  layout->addWidget(caveats_);
  layout->addWidget(table_, 1);
  layout->addWidget(footnote_);

  connect(model_, &ResultsModel::modelReset, this, [this] {
    const int route = static_cast<int>(Column::route);
    int width = table_->header()->sectionSizeHint(route);
    for (int row = 0; row < model_->rowCount(); ++row) {
      table_->setFirstColumnSpanned(row, {}, !model_->caseAt(row));
      width = std::max(width, table_->sizeHintForIndex(model_->index(row, route)).width());
    }
    table_->setColumnWidth(route, width);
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
                          "Buffer: USE_HOST_PTR twice",
                          "A bar beside 0.00 ms",
                          "×÷0.00",
                          "0.000 GB/s",
                          "Its bar, 100%",
                          "Event time",
                          "0,000,000",
                          "Notes",
                          "0.000 ms",
                          "0.0000",
                          "0.000 to 0.000",
                          "inconclusive"};
  int column = 0;
  for (const char* text : widest) {
    table_->setColumnWidth(column++, table_->fontMetrics().horizontalAdvance(text) + 16);
  }
}

void ResultsPanel::showColumns(bool compared) {
  // Room for two lines, so that the table stays still while the sentence changes.
  finding_->setMinimumHeight(finding_->fontMetrics().lineSpacing() * (compared ? 1 : 2));
  for (const Column column : {Column::limit, Column::event, Column::samples}) {
    table_->setColumnHidden(static_cast<int>(column), compared);
  }
  for (int column = ResultsModel::firstChangeColumn; column < model_->columnCount(); ++column) {
    table_->setColumnHidden(column, !compared);
  }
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

void ResultsPanel::showResults(NamedRuns runs, Focus focus) {
  const QScopedValueRollback updating(updating_, true);
  const Run& run = *runs[focus.run].run;
  const Results& results = runs[focus.run].results;
  const std::size_t chosenCase = focus.caseIndex;
  const bool compared = focus.run != focus.baseline;
  const Changes changes = compared ? changesOf(runs[focus.baseline], runs[focus.run]) : Changes();
  Results rows = results;
  // Where the charts' colours stand for runs, so do the table's.
  for (Result& row : rows.cases) {
    if (runs.size() > 1) row.colour = runs.size() > mostRunsOverlaid ? 1 : focus.run;
  }
  model_->setResults(std::move(rows), changes.cases);
  showColumns(compared);
  QStringList caveats;
  for (const std::string& each : compared ? caveatsOf(changes) : std::vector<std::string>())
    caveats.append(qtText(each));
  caveats_->setText(caveats.join(' '));
  caveats_->setVisible(compared);
  if (const int row = model_->rowOf(chosenCase); row != table_->currentIndex().row()) {
    table_->setCurrentIndex(model_->index(row, 0));
  }
  const std::string finding = compared ? summaryOf(changes) : findingAbout(chosenCase, results);
  const char* nothing = run.finished() ? "No case of this run has figures." : "Measuring…";
  finding_->setText(finding.empty() ? nothing : qtText(finding));
  QStringList notes{"Medians and rates are by the wall clock."};
  for (const std::string& note : footnotesOf(results)) notes.append(qtText(note));
  footnote_->setText(notes.join(' '));
}

}  // namespace clferry
