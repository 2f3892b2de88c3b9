#pragma once

#include <QMenu>
#include <set>

#include "core/analysis/charts/chart_data.hpp"

namespace clferry {

class ChartView;

/// How the user wants charts drawn: the kind of axis of each, and the series to hide in all.
class ChartMenu : public QMenu {
  Q_OBJECT

 public:
  explicit ChartMenu(ChartView& view, QWidget* parent);

  /// Draws the chart as it is wanted, and gives what was drawn.
  ChartData draw(ChartData chart);
  void showAllSeries() { hidden_.clear(); }

 Q_SIGNALS:
  void wishChanged();

 private:
  void listSeries();

  ChartView* view_;
  QAction* logarithmic_;
  QMenu* series_;
  ChartKind kind_ = ChartKind::comparison;
  std::map<ChartKind, bool> logarithmicKinds_;
  std::vector<std::string> seriesNames_;
  std::set<std::string> hidden_;
};

}  // namespace clferry
