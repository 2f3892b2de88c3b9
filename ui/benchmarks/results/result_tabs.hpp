#pragma once

#include <QWidget>

#include "core/charts/chart_overlay.hpp"

class QMenu;
class QStackedWidget;
class QTabBar;
class QTextBrowser;

namespace clferry {

class ChartMenu;
class ChartView;
class CodePane;
class FindingsPane;
class RunStore;
class WelcomePane;

/// A tab for each chart, for the chosen row's figures, for the findings and for the row's code.
/// Only the one on show is drawn.
class ResultTabs : public QWidget {
  Q_OBJECT

 public:
  explicit ResultTabs(RunStore& store);

  void refresh();
  /// Has no content while no chart is on show.
  [[nodiscard]] const ChartData& chart() const { return chart_; }

  /// Its button stands beside the tabs, and a right click on the chart opens it too.
  [[nodiscard]] QMenu* menu() const;
  /// One for each tab, with its shortcut.
  [[nodiscard]] QList<QAction*> tabActions() const { return actions(); }

 Q_SIGNALS:
  void chartChanged();
  void pageWanted(const QString& name);
  /// The rows of a finding.
  void casesChosen(const std::vector<std::size_t>& cases);

 private:
  void addTab(const QString& title);
  void showUsefulTabs();
  void fillPage(const NamedRun& shown, Focus focus);

  RunStore* store_;
  QTabBar* tabs_;
  QStackedWidget* pages_;
  ChartView* view_;
  ChartMenu* menu_;
  QTextBrowser* details_;
  FindingsPane* findings_;
  CodePane* code_;
  WelcomePane* welcome_;
  ChartData chart_;
};

}  // namespace clferry
