#include "ui/benchmarks/results/code_pane.hpp"

#include <QTabBar>
#include <QVBoxLayout>

#include "ui/widgets/code_view.hpp"

namespace clferry {

CodePane::CodePane() : parts_(new QTabBar), view_(new CodeView) {
  parts_->setObjectName("codeParts");
  parts_->setShape(QTabBar::RoundedSouth);
  parts_->setExpanding(false);
  parts_->setAccessibleName("Parts of the code");
  view_->setPlaceholderText("Choose a row to see the code that it times.");
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->setSpacing(0);
  layout->addWidget(view_, 1);
  layout->addWidget(parts_);
  setFocusProxy(view_);
  connect(parts_, &QTabBar::currentChanged, this, [this](int index) {
    view_->setPlainText(index < 0 ? QString() : listings_.at(static_cast<std::size_t>(index)).text);
  });
}

void CodePane::showCase(const Run& run, std::size_t caseIndex, const Catalog& catalog) {
  // By its key, since the run may be from a version whose classes had other names.
  const BenchmarkInfo& saved = run.plan().cases.at(caseIndex).benchmark;
  const auto own = std::ranges::find(catalog, saved.key, &BenchmarkInfo::key);
  const auto& classes = (own == catalog.end() ? saved : *own).classes;
  const auto kernels = run.records()[caseIndex].cold.value_or(ColdSample()).kernels;
  const auto& usersKernel = run.plan().kernel;
  const std::string source =
      usersKernel && run.plan().cases[caseIndex].configuration ? usersKernel->source : "";
  if (classes == classes_ && kernels == kernels_ && source == usersSource_) return;
  usersSource_ = source;
  classes_ = classes;
  kernels_ = kernels;
  while (parts_->count() > 0) parts_->removeTab(parts_->count() - 1);
  listings_ = listingsOf(classes_, kernels_);
  if (!source.empty()) listings_ = {{"Your kernel", QString::fromStdString(source)}};
  for (const Listing& listing : listings_) parts_->addTab(listing.title);
  parts_->updateGeometry();
}

}  // namespace clferry
