#pragma once

#include "ui/benchmarks/run_store.hpp"
#include "ui/session/page.hpp"

namespace clferry {

class FileActions;
class ImagePane;
class ResultTabs;
class ResultsPanel;
class SettingsPanel;

/// Measures an experiment or a pick of benchmarks, and shows and compares runs.
class BenchmarksPage : public Page {
  Q_OBJECT

 public:
  explicit BenchmarksPage(Session& session);

  void run() override { runWith(Earlier::closed); }
  void openRuns(const QStringList& paths, Earlier earlier) { store_.openRuns(paths, earlier); }
  void openFiles(const QStringList& paths) override { openRuns(paths, Earlier::kept); }
  void saveSettings() const override;
  void present(bool on) override;
  [[nodiscard]] QWidget* settings() const override;

 private:
  void fillMenus();
  void wire();
  void runWith(Earlier earlier);
  void measure(PlanRunner& runner, Earlier earlier);
  void showRun();
  void showParts();

  RunStore store_;
  SettingsPanel* settings_;
  ResultsPanel* results_;
  ResultTabs* tabs_;
  ImagePane* images_;
  FileActions* files_;
  QAction* presentImages_ = nullptr;  ///< Only while presenting: they take the chart's place.
};

}  // namespace clferry
