#include "ui/kernel/tuning_tabs.hpp"

#include <QStackedWidget>
#include <QToolButton>

#include "core/analysis/results/result_text.hpp"
#include "core/user_kernel/report/tuning_report.hpp"
#include "core/user_kernel/report/tuning_text.hpp"
#include "ui/kernel/heat_map_view.hpp"
#include "ui/widgets/reports/document_view.hpp"
#include "ui/widgets/reports/table_view.hpp"

namespace clferry {

TuningTabs::TuningTabs(QWidget* images)
    : Tabs("tuningTabs", "Views of the kernel's run"),
      companions_(new QStackedWidget),
      table_(new TableView("configurations", "Configurations")),
      heatMap_(new HeatMapView),
      checks_(new DocumentView("checks", "Checks")) {
  checks_->setPlaceholderText("Errors, and what was checked, appear here.");
  for (QWidget* view : std::array<QWidget*, 3>{table_, heatMap_, checks_}) addView(view, images);
  connect(&views(), &QStackedWidget::currentChanged, this, [this](int index) {
    companions_->setCurrentWidget(companionOfView_.at(static_cast<std::size_t>(index)));
  });
  const auto choose = [this](std::size_t index) {
    turnTo(table_);
    table_->choose(index);
    table_->scrollTo(table_->currentIndex());
    chosenByUser_ = true;
    Q_EMIT caseChosen();
  };
  connect(table_, &TableView::subjectChosen, this, choose);
  connect(heatMap_, &HeatMapView::caseChosen, this, choose);
}

QWidget* TuningTabs::companions() const { return companions_; }

void TuningTabs::addView(QWidget* view, QWidget* companion) {
  if (companions_->indexOf(companion) < 0) companions_->addWidget(companion);
  companionOfView_.push_back(companion);
  Tabs::addView(view);
}

void TuningTabs::suggest(QWidget* view) {
  if (views().currentWidget() == table_ && !chosenByUser_) turnTo(view);
}

std::optional<std::size_t> TuningTabs::chosenCase() const { return table_->chosen(); }

void TuningTabs::addButton(QAction* action, const QString& objectName) {
  auto* button = new QToolButton;
  button->setDefaultAction(action);
  button->setObjectName(objectName);
  addBesideTabs(button);
}

void TuningTabs::showTuning(const std::shared_ptr<const user::Tuning>& tuning) {
  tuning_ = tuning;
  report::Table table = tuning ? configurationsOf(*tuning) : report::Table();
  table.removeColumns({"Samples"});
  table_->showTable(std::move(table));
  if (tuning && !chosenByUser_)
    table_->choose(tuning->winner.value_or(tuning->baseline.value_or(0)));
  heatMap_->showTuning(tuning);
  if (!tuning) {
    chosenByUser_ = false;
    told_.clear();
    if (views().currentWidget() == checks_) turnTo(table_);
  }
  showChecks();
}

void TuningTabs::tell(std::vector<std::string> lines, bool alarming) {
  told_ = std::move(lines);
  alarming_ = alarming;
  showChecks();
  turnTo(checks_);
}

void TuningTabs::showChecks() {
  using report::Tone;
  report::Document checks;
  checks.sayAll(told_, alarming_ ? Tone::bad : Tone::good);
  if (tuning_) {
    checks.sayAll(problemsOf(*tuning_), Tone::bad);
    checks.sayAll(checksOf(*tuning_));
    checks.sayAll(footnotesOf(tuning_->results), Tone::quiet);
  }
  checks_->showDocument(checks);
}

}  // namespace clferry
