#pragma once

#include "core/user_kernel/planning/kernel_plan.hpp"
#include "core/user_kernel/report/tuning.hpp"
#include "core/user_kernel/running/kernel_runner.hpp"
#include "core/user_kernel/why/explainer.hpp"
#include "ui/kernel/attempt_views.hpp"
#include "ui/session/page.hpp"

namespace clferry {

class CauseViews;
class FileActions;
class Headline;
class ImagePane;
class KernelForm;
class PictureTabs;
class SourcePane;
class TuningTabs;
class WhatIfViews;

/// Checks, times, tunes and explains the user's kernel, beside its source.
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
  /// What follows when the measurement in progress ends.
  enum class Next : std::uint8_t { nothing, run, simulate, explain };

  void addActions();
  void addWhy();
  void addExports();
  void addWhyExports();
  void start(user::KernelRunner& runner);
  void finishRun(const user::KernelRunner& runner);
  void runAgain();
  void explain();
  void takeRewrite();
  void goBackTo(const Attempt& attempt);
  void simulate();
  void writeDescription(const QString& path);
  void showBuild(const user::BuildReport& report);
  void showRun(const std::shared_ptr<const Run>& run);
  void showWhy(std::shared_ptr<const user::Why> why);
  void showVerdict();
  void showImages();
  [[nodiscard]] Attempt attemptInEditor() const;
  /// Whether the text or the fields have changed since the run on show.
  [[nodiscard]] bool isStale() const;
  void forgetRun();

  KernelForm* form_;
  Headline* verdict_;
  QLabel* comparisons_;
  SourcePane* source_;
  ImagePane* images_;
  TuningTabs* tabs_;
  CauseViews* causes_;
  PictureTabs* pictures_;
  WhatIfViews* whatIfs_;
  AttemptViews* attempts_;
  FileActions* ofRun_ = nullptr;
  std::optional<user::PreparedKernel> kernel_;
  std::shared_ptr<const user::Tuning> tuning_;
  std::shared_ptr<const user::Why> why_;
  std::optional<Attempt> attempt_;                                  ///< Of the run on show.
  std::chrono::time_point<std::chrono::steady_clock, Millis> end_;  ///< Of its time limit.
  bool triesRewrites_ = false;
  Next next_ = Next::nothing;
};

}  // namespace clferry
