#pragma once

#include "core/user_kernel/report/tuning.hpp"
#include "ui/widgets/tabs.hpp"

namespace clferry {

class DocumentView;
class TableView;
class HeatMapView;

/// The configurations, their heat map, the checks and further views, one at a time. Its actions
/// turn to them.
class TuningTabs : public Tabs {
  Q_OBJECT

 public:
  /// `images` stands beside the source for its own three views.
  explicit TuningTabs(QWidget* images);

  /// What stands beside the source. It follows the view on show, and the page places it.
  [[nodiscard]] QWidget* companions() const;
  void addView(QWidget* view, QWidget* companion);
  /// Turns to the view, unless the user has turned to another or chosen a row.
  void suggest(QWidget* view);

  /// Beside the tabs.
  void addButton(QAction* action, const QString& objectName);
  /// It may be null.
  void showTuning(const std::shared_ptr<const user::Tuning>& tuning);
  /// What the compiler or Oclgrind has said. It stands above the checks, which it turns to.
  void tell(std::vector<std::string> lines, bool alarming);

  /// The winner, until the user chooses a row.
  [[nodiscard]] std::optional<std::size_t> chosenCase() const;
  [[nodiscard]] bool chosenByUser() const { return chosenByUser_; }
  [[nodiscard]] HeatMapView& heatMap() const { return *heatMap_; }

 Q_SIGNALS:
  void caseChosen();

 private:
  void showChecks();

  QStackedWidget* companions_;
  std::vector<QWidget*> companionOfView_;
  TableView* table_;
  HeatMapView* heatMap_;
  DocumentView* checks_;
  std::shared_ptr<const user::Tuning> tuning_;
  std::vector<std::string> told_;
  bool alarming_ = false;
  bool chosenByUser_ = false;
};

}  // namespace clferry
