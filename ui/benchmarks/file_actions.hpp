#pragma once

#include <QMenu>
#include <functional>

#include "ui/benchmarks/run_store.hpp"
#include "ui/session/session.hpp"

namespace clferry {

/// The Benchmarks page's part of the File menu: opening, saving and exporting. Files are written in
/// the background.
class FileActions : public QObject {
 public:
  /// Adds them to `menu`, which then owns this. `chart` gives the chart that is on show.
  FileActions(QMenu& menu, Session& session, RunStore& store, std::function<ChartData()> chart);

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
                     const std::function<TaskQueue::Write()>& prepare);
  void askForChartSize();
  [[nodiscard]] QWidget* window() const { return menu_->parentWidget()->window(); }

  QMenu* menu_;
  Session* session_;
  RunStore* store_;
  std::function<ChartData()> chart_;
  QList<QAction*> runActions_;
  QList<QAction*> chartActions_;
  QList<QAction*> idleActions_;
};

}  // namespace clferry
