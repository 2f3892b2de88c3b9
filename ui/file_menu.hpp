#pragma once

#include <QMenu>
#include <functional>

#include "core/model/chart_data.hpp"

namespace clferry {

class Workbench;

/// Opening, saving and exporting: the actions and their file dialogs.
class FileMenu : public QMenu {
  Q_OBJECT

 public:
  /// `chart` gives the chart that is on show.
  FileMenu(Workbench& workbench, std::function<ChartData()> chart, QWidget* window);

  void askForImage();
  /// The actions that export the chart on show.
  [[nodiscard]] QList<QAction*> chartActions() const { return chartActions_; }
  void updateActions();

 private:
  using Use = std::function<void(const QString& path)>;

  QAction* addSaving(const QString& text, const QKeySequence& keys, const QString& fileName,
                     const std::function<void(QIODevice&)>& write);
  void askToOpen(const QString& title, const QString& filter, const Use& use);
  void askToSave(const QString& title, const QString& fileName, const Use& use);
  void listRecentRuns(QMenu& menu);

  Workbench* workbench_;
  std::function<ChartData()> chart_;
  QList<QAction*> runActions_;
  QList<QAction*> chartActions_;
  QList<QAction*> idleActions_;
};

}  // namespace clferry
