#pragma once

#include <QWidget>

#include "core/model/chart_data.hpp"

class QMenu;
class QStackedWidget;
class QTabBar;
class QTextBrowser;

namespace clferry {

class ChartMenu;
class ChartView;
class Workbench;

/// A tab for each chart and one for the chosen row's figures. Only the one on show is drawn.
class ChartTabs : public QWidget {
  Q_OBJECT

 public:
  explicit ChartTabs(const Workbench& workbench);

  void refresh();
  /// Has no content while the details are on show.
  [[nodiscard]] const ChartData& chart() const { return chart_; }

  /// Its button stands beside the tabs, and a right click on the chart opens it too.
  [[nodiscard]] QMenu* menu() const;
  /// One for each tab, with its shortcut.
  [[nodiscard]] QList<QAction*> tabActions() const { return actions(); }

 Q_SIGNALS:
  void chartChanged();

 private:
  void addTab(const QString& title);
  void showUsefulTabs();

  const Workbench* workbench_;
  QTabBar* tabs_;
  QStackedWidget* pages_;
  ChartView* view_;
  ChartMenu* menu_;
  QTextBrowser* details_;
  ChartData chart_;
};

}  // namespace clferry
