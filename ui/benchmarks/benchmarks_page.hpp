#pragma once

#include "ui/benchmarks/run_store.hpp"
#include "ui/benchmarks/settings/choices.hpp"
#include "ui/session/page.hpp"

namespace clferry {

class Headline;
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
  void openRuns(const QStringList& paths, Earlier earlier);
  void openFiles(const QStringList& paths) override { openRuns(paths, Earlier::kept); }
  void saveSettings() const override;
  [[nodiscard]] QWidget* settings() const override;

 private:
  void fillMenus();
  void addOpenings();
  void addRunExports();
  void addChartExports();
  void wire();
  void runWith(Earlier earlier);
  void measure(PlanRunner& runner, Earlier earlier);
  void showRun();
  void markIfEdited();

  RunStore store_;
  SettingsPanel* settings_;
  Headline* headline_;
  ResultsPanel* results_;
  ResultTabs* tabs_;
  ImagePane* images_;
  QAction* table_ = nullptr;  ///< While it is checked, the table stands under the chart.
  /// What the run on show was made with. Nothing for one that was opened.
  std::optional<std::pair<Choices, const std::byte*>> measured_;
};

}  // namespace clferry
