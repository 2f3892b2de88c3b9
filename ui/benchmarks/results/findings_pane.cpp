#include "ui/benchmarks/results/findings_pane.hpp"

#include "core/analysis/findings/digest.hpp"
#include "ui/widgets/labels.hpp"

namespace clferry {

FindingsPane::FindingsPane() {
  setObjectName("findings");
  setAccessibleName("Findings");
  setToolTip("Choose a finding to mark its rows in the table");
  setFrameShape(QFrame::NoFrame);
  setWordWrap(true);
  setSpacing(5);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setVerticalScrollMode(ScrollPerPixel);
  connect(this, &QListWidget::currentRowChanged, this, [this](int row) {
    const auto index = static_cast<std::size_t>(row);
    if (index < findings_.size()) Q_EMIT casesChosen(std::vector(findings_[index].cases));
  });
}

void FindingsPane::showFindings(const Run& run, const Results& results) {
  auto findings = run.finished() ? digestOf(results, run.plan().device) : std::vector<Finding>();
  if (findings == findings_ && count() > 0) return;
  findings_ = std::move(findings);
  const QSignalBlocker quiet(this);
  clear();
  for (const Finding& finding : findings_) addItem(qtText(finding.text));
  if (count() > 0) return;
  addItem(run.finished() ? "This run has no figures to draw on."
                         : "Findings come when the run ends.");
  item(0)->setFlags(Qt::ItemIsEnabled);  // Not to be chosen, but disabled text is too faint.
}

}  // namespace clferry
