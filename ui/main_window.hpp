#pragma once

#include <QMainWindow>

#include "ui/workbench/workbench.hpp"

namespace clferry {

class Banner;
class ResultTabs;
class FileMenu;
class ImageOpener;
class ImagePane;
class ResultsPanel;
class RunControls;
class SettingsPanel;

/// Lays the parts out and wires them to the workbench.
class MainWindow : public QMainWindow {
  Q_OBJECT

 public:
  explicit MainWindow(const QString& worker);

  void openRuns(const QStringList& paths) { workbench_.openRuns(paths, Earlier::closed); }

 protected:
  void closeEvent(QCloseEvent* event) override;
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;

 private:
  void layOut();
  void addMenus();
  void wireParts();
  void wireWorkbench();
  void startRun(Earlier earlier);
  void showRun();

  Workbench workbench_;
  SettingsPanel* settings_;
  RunControls* controls_;
  Banner* banner_;
  ResultsPanel* results_;
  ResultTabs* tabs_;
  ImagePane* images_;
  ImageOpener* opener_;
  FileMenu* files_;
};

}  // namespace clferry
