#pragma once

#include <QTreeView>
#include <span>

#include "ui/widgets/reports/table_model.hpp"

namespace clferry {

/// Shows a report's table. Headers and figures are always whole, and bars have the room beside
/// them. Where room is short, notes and bars give way, then long names; then it scrolls.
class TableView : public QTreeView {
  Q_OBJECT

 public:
  TableView(const QString& objectName, const QString& title);

  /// The chosen subject stays chosen, wherever its row has gone.
  void showTable(report::Table table);
  [[nodiscard]] std::optional<std::size_t> chosen() const;
  /// As the program's choice, which is not signalled.
  void choose(std::size_t subject);
  /// Selects their rows, until another is chosen.
  void mark(std::span<const std::size_t> subjects);

 Q_SIGNALS:
  /// By the user.
  void subjectChosen(std::size_t subject);

 protected:
  void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;
  void resizeEvent(QResizeEvent* event) override;
  void changeEvent(QEvent* event) override;

 private:
  class Painter;

  void measureText();
  void shareWidth();

  TableModel* model_;
  std::vector<int> textWidths_;  ///< They only grow in a run, so that the columns stay still.
  bool updating_ = false;
};

}  // namespace clferry
