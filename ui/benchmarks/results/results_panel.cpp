#include "ui/benchmarks/results/results_panel.hpp"

#include <QLabel>

#include "core/analysis/changes/change_text.hpp"
#include "core/analysis/results/result_table.hpp"
#include "core/analysis/results/result_text.hpp"
#include "ui/widgets/labels.hpp"
#include "ui/widgets/layouts.hpp"
#include "ui/widgets/reports/table_view.hpp"

namespace clferry {

ResultsPanel::ResultsPanel()
    : caveats_(hintLabel("caveats")),
      table_(new TableView("results", "Results")),
      footnote_(hintLabel("footnote")) {
  table_->showTable(groupedTable(resultColumns({}), {}));
  caveats_->hide();
  setFocusProxy(table_);
  setLayout(stacked({caveats_, {table_, 1}, footnote_}, 3));
  connect(table_, &TableView::subjectChosen, this, &ResultsPanel::caseChosen);
}

void ResultsPanel::mark(std::span<const std::size_t> cases) { table_->mark(cases); }

void ResultsPanel::showResults(const OpenRuns& runs, const Changes* changes) {
  const Results results = runs.rows();
  report::Table table = changes != nullptr ? comparedTable(results, *changes)
                                           : groupedTable(resultColumns(results), results);
  // The figures of a stream take the room of some that Details has too.
  if (std::ranges::count(table.columns, "Latency", &report::Column::title) > 0)
    table.removeColumns({"Device time", "Samples"});
  table_->showTable(std::move(table));
  table_->choose(runs.focus().caseIndex);
  caveats_->setText(changes != nullptr ? joinedText(caveatsOf(*changes), ' ') : QString());
  caveats_->setVisible(changes != nullptr);
  footnote_->setText("Point at a column's title for its meaning. " +
                     joinedText(footnotesOf(results), ' '));
}

}  // namespace clferry
