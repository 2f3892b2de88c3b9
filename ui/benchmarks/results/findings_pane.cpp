#include "ui/benchmarks/results/findings_pane.hpp"

#include "core/analysis/findings/digest.hpp"
#include "ui/benchmarks/results/finding_card.hpp"
#include "ui/widgets/labels.hpp"

namespace clferry {

FindingsPane::FindingsPane() {
  setObjectName("findings");
  setAccessibleName("Findings");
  viewport()->setCursor(Qt::PointingHandCursor);
  setFrameShape(QFrame::NoFrame);
  setItemDelegate(new FindingCard(*this, findings_));
  setResizeMode(Adjust);
  setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);  // Or the cards' heights would depend on it.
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
  for (const Finding& finding : findings_) {
    addItem(qtText(finding.text));
    item(count() - 1)
        ->setData(Qt::AccessibleDescriptionRole,
                  qtText(finding.headline + ". " + finding.cause + " " + finding.next));
  }
  if (count() > 0) return;
  addItem(run.finished() ? "This run has no figures to draw on."
                         : "Findings come when the run ends.");
  item(0)->setFlags(Qt::ItemIsEnabled);  // Not to be chosen, but disabled text is too faint.
}

}  // namespace clferry
