#pragma once

#include <QMainWindow>

#include "ui/workbench.hpp"

namespace clferry {

class Banner;
class ChartTabs;
class FileMenu;
class ImagePane;
class ResultsPanel;
class RunControls;
class SettingsPanel;

/// Lays the parts out and wires them to the workbench.
class MainWindow : public QMainWindow {
  Q_OBJECT

 public:
  explicit MainWindow(const QString& worker);

  void openRun(const QString& path) { workbench_.openRun(path); }

 protected:
  void closeEvent(QCloseEvent* event) override;

 private:
  void layOut();
  void addMenus();
  void wire();
  void showRun();

  Workbench workbench_;
  SettingsPanel* settings_;
  RunControls* controls_;
  Banner* banner_;
  ResultsPanel* results_;
  ChartTabs* charts_;
  ImagePane* images_;
  FileMenu* files_;
};

}  // namespace clferry
