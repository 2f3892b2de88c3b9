#pragma once

#include <QMenu>
#include <QUrl>
#include <functional>

#include "ui/workbench/workbench.hpp"

namespace clferry {

class ImageOpener;

/// Opening, saving and exporting. Files are written in the background.
class FileMenu : public QMenu {
  Q_OBJECT

 public:
  /// `chart` gives the chart that is on show.
  FileMenu(Workbench& workbench, ImageOpener& opener, std::function<ChartData()> chart,
           QWidget* window);

  /// Runs are added to the open ones.
  void openDropped(const QList<QUrl>& urls);
  /// The actions that export the chart on show.
  [[nodiscard]] QList<QAction*> chartActions() const { return chartActions_; }
  void updateActions();

 private:
  void addOpening(const QString& text, const QString& recent, const QKeySequence& keys,
                  Earlier earlier);
  void addChartActions();
  void addRunActions();
  /// `prepare` takes what is needed from the window, and gives what writes it.
  QAction* addSaving(const QString& text, const QKeySequence& keys, const QString& fileName,
                     const std::function<Errands::Write()>& prepare);
  void askForChartSize();

  Workbench* workbench_;
  ImageOpener* opener_;
  std::function<ChartData()> chart_;
  QList<QAction*> runActions_;
  QList<QAction*> chartActions_;
  QList<QAction*> idleActions_;
};

}  // namespace clferry
