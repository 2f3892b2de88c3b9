#pragma once

#include <QWidget>

#include "core/kernel/report/tuning.hpp"

class QBoxLayout;
class QStackedWidget;
class QTabBar;
class QTextBrowser;

namespace clferry {

class ConfigurationTable;
class HeatMapView;

/// The configurations, their heat map and the checks, one at a time. Its actions turn to them.
class TuningTabs : public QWidget {
  Q_OBJECT

 public:
  TuningTabs();

  /// Beside the tabs.
  void addButton(QAction* action, const QString& objectName);
  /// It may be null.
  void showTuning(const std::shared_ptr<const user::Tuning>& tuning);
  /// What the compiler or Oclgrind has said. It stands above the checks, which it turns to.
  void tell(std::vector<std::string> lines, bool alarming);

  [[nodiscard]] ConfigurationTable& table() const { return *table_; }
  [[nodiscard]] HeatMapView& heatMap() const { return *heatMap_; }

 private:
  void showChecks();

  QBoxLayout* bar_;
  QTabBar* tabs_;
  QStackedWidget* pages_;
  ConfigurationTable* table_;
  HeatMapView* heatMap_;
  QTextBrowser* checks_;
  std::shared_ptr<const user::Tuning> tuning_;
  std::vector<std::string> told_;
  bool alarming_ = false;
  QString markup_;
};

}  // namespace clferry
