#pragma once

#include <QWidget>

#include "core/analysis/charts/chart_overlay.hpp"
#include "core/analysis/findings/finding_rules.hpp"

class QMenu;
class QStackedWidget;
class QTabBar;

namespace clferry {

class ChartMenu;
class ChartView;
class CodePane;
class DocumentView;
class RunStore;

/// A tab for each chart, for the chosen row's figures, for the findings and for the row's code.
/// Only the one on show is drawn.
class ResultTabs : public QWidget {
  Q_OBJECT

 public:
  explicit ResultTabs(RunStore& store);

  void refresh();
  /// Has no content while no chart is on show.
  [[nodiscard]] const ChartData& chart() const { return chart_; }

  /// A right click on the chart opens it.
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
  DocumentView* details_;
  DocumentView* findings_;
  CodePane* code_;
  QWidget* welcome_;
  ChartData chart_;
  std::vector<Finding> shownFindings_;
};

}  // namespace clferry
