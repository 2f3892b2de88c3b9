#include "ui/kernel/what_if_views.hpp"

#include "core/user_kernel/why/report/why_report.hpp"
#include "core/user_kernel/why/what_ifs/taking.hpp"
#include "ui/kernel/source_beside.hpp"
#include "ui/widgets/reports/table_view.hpp"

namespace clferry {

WhatIfViews::WhatIfViews(QObject* parent)
    : QObject(parent),
      table_(new TableView("whatIfs", "What-ifs")),
      code_(new CodeView),
      take_(toolButton("takeRewrite", "Use This Rewrite…",
                       "Saves it with its launch, and opens it here",
                       [this] { Q_EMIT takingWanted(); })),
      source_(sourceBeside(code_, "rewriteSource", "The rewrite", take_)) {
  code_->setPlaceholderText("A run with Try rewrites measures them.");
  connect(table_, &TableView::subjectChosen, this, &WhatIfViews::showSource);
}

QWidget* WhatIfViews::list() const { return table_; }

void WhatIfViews::showWhy(std::shared_ptr<const user::Why> why) {
  why_ = std::move(why);
  table_->showTable(why_ ? whatIfTableOf(*why_) : report::Table());
  if (why_ && !why_->whatIfs.empty()) table_->choose(0);
  showSource();
}

const user::WhatIf* WhatIfViews::chosen() const {
  const auto place = table_->chosen();
  if (!why_ || !place || *place >= why_->whatIfs.size()) return nullptr;
  return why_->whatIfs[*place].gain ? &why_->whatIfs[*place] : nullptr;
}

void WhatIfViews::showSource() {
  const user::WhatIf* whatIf = chosen();
  code_->setPlainText(whatIf == nullptr ? "" : qtText(sourceOf(*whatIf, why_->basis)));
  take_->setEnabled(whatIf != nullptr);
}

}  // namespace clferry
