#pragma once

#include <QMenu>
#include <functional>

#include "ui/workbench/workbench.hpp"

namespace clferry {

/// Opening, saving and exporting. Files are written in the background.
class FileMenu : public QMenu {
  Q_OBJECT

 public:
  /// `chart` gives the chart that is on show.
  FileMenu(Workbench& workbench, std::function<ChartData()> chart, QWidget* window);

  void askForImage();
  /// Asks how it is laid out, if it is raw data.
  void openImage(const QString& path);
  /// The actions that export the chart on show.
  [[nodiscard]] QList<QAction*> chartActions() const { return chartActions_; }
  void updateActions();

 private:
  using Write = std::function<void(QIODevice&)>;

  void addOpening(const QString& text, const QString& recent, const QKeySequence& keys,
                  Earlier earlier);
  void addChartActions();
  void addRunActions();
  /// `prepare` takes what is needed from the window, and gives what writes it.
  QAction* addSaving(const QString& text, const QKeySequence& keys, const QString& fileName,
                     const std::function<Write()>& prepare);
  void askForChartSize();

  Workbench* workbench_;
  std::function<ChartData()> chart_;
  std::optional<RawLayout> rawLayout_;
  QList<QAction*> runActions_;
  QList<QAction*> chartActions_;
  QList<QAction*> idleActions_;
};

}  // namespace clferry
