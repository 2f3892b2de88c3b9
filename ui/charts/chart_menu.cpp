#include "ui/charts/chart_menu.hpp"

#include "core/analysis/charts/chart_overlay.hpp"
#include "ui/charts/chart_view.hpp"
#include "ui/widgets/labels.hpp"

namespace clferry {

ChartMenu::ChartMenu(ChartView& view, QWidget* parent)
    : QMenu("&Chart", parent),
      view_(&view),
      logarithmic_(addAction("&Logarithmic Axis")),
      series_(addMenu("&Series")) {
  logarithmic_->setCheckable(true);
  logarithmic_->setShortcut(QKeySequence("Ctrl+G"));
  connect(logarithmic_, &QAction::triggered, this, [this](bool wanted) {
    logarithmicKinds_[kind_] = wanted;
    Q_EMIT wishChanged();
  });
  series_->setObjectName("series");
  connect(series_, &QMenu::aboutToShow, this, &ChartMenu::listSeries);
  const auto zoomBy = [this](double factor) {
    return [this, factor] { view_->zoomBy(factor, view_->chart()->plotArea().center()); };
  };
  addAction("Zoom &In", QKeySequence::ZoomIn, this, zoomBy(2));
  addAction("Zoom &Out", QKeySequence::ZoomOut, this, zoomBy(0.5));
  addAction("Show the &Whole", QKeySequence("Ctrl+0"), view_, &ChartView::resetZoom);
  addSeparator();
}

ChartData ChartMenu::draw(ChartData chart) {
  kind_ = chart.kind;
  if (logarithmicKinds_.contains(kind_)) chart.logarithmic = logarithmicKinds_[kind_];
  seriesNames_ = seriesOf(chart);
  const auto left =
      std::ranges::count_if(seriesNames_, [&](auto& each) { return !hidden_.contains(each); });
  if (left > 0) chart = withoutSeries(std::move(chart), hidden_);
  view_->setChartData(chart);
  logarithmic_->setEnabled(view_->logarithmic().has_value());
  logarithmic_->setChecked(view_->logarithmic().value_or(false));
  series_->setEnabled(seriesNames_.size() > 1);
  return chart;
}

void ChartMenu::listSeries() {
  series_->clear();
  series_->addAction("Show &All", this, [this] {
    showAllSeries();
    Q_EMIT wishChanged();
  });
  series_->addSeparator();
  for (const std::string& series : seriesNames_) {
    QAction* action = series_->addAction(asMenuText(series), this, [this, series] {
      if (hidden_.erase(series) == 0) hidden_.insert(series);
      Q_EMIT wishChanged();
    });
    action->setCheckable(true);
    action->setChecked(!hidden_.contains(series));
  }
}

}  // namespace clferry
