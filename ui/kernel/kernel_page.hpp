#pragma once

#include "core/kernel/planning/kernel_plan.hpp"
#include "core/kernel/report/tuning.hpp"
#include "core/kernel/running/kernel_runner.hpp"
#include "ui/session/page.hpp"

class QLabel;

namespace clferry {

class ImagePane;
class KernelForm;
class SourcePane;
class TuningTabs;

/// Checks, times and tunes the user's kernel, beside its source.
class KernelPage : public Page {
  Q_OBJECT

 public:
  explicit KernelPage(Session& session);

  void run() override;
  [[nodiscard]] bool opens(const QString& path) const override;
  void openFiles(const QStringList& paths) override;
  void saveSettings() const override;
  [[nodiscard]] QWidget* settings() const override;

 private:
  void addActions();
  void addExports();
  void start(user::KernelRunner& runner);
  void runAfterSave();
  void simulate();
  void writeDescription(const QString& path);
  void showBuild(const user::BuildReport& report);
  void showRun(const std::shared_ptr<const Run>& run);
  void showImages();
  void forgetRun();

  KernelForm* form_;
  QLabel* verdict_;
  SourcePane* source_;
  ImagePane* images_;
  TuningTabs* tabs_;
  QList<QAction*> needRun_;
  std::optional<user::PreparedKernel> kernel_;
  std::shared_ptr<const user::Tuning> tuning_;
  bool runAgain_ = false;
  bool simulateNext_ = false;
};

}  // namespace clferry
