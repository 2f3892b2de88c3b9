#pragma once

#include "core/run/supervisor/plan_runner.hpp"
#include "core/user_kernel/running/kernel_builder.hpp"

namespace clferry::user {

/// A PlanRunner whose job can only be made once the user's kernel has been built.
class KernelRunner : public PlanRunner {
  Q_OBJECT

 public:
  /// May throw InputError, or give no job.
  using MakeJob = std::function<std::optional<Job>(std::span<const Signature>)>;

  explicit KernelRunner(const QString& worker) : PlanRunner(worker), worker_(worker) {}

  /// In place of `start`. Throws InputError. What goes wrong later comes as `failed`.
  void buildAndStart(const KernelFile& file, const DeviceInfo& device, MakeJob makeJob,
                     Supervisor::Pictures pictures = Supervisor::Pictures::previews);

  void stop() override;
  [[nodiscard]] bool running() const override {
    return builder_ != nullptr || PlanRunner::running();
  }
  [[nodiscard]] JobProgress progress() const override;

 Q_SIGNALS:
  /// Whether or not it succeeded.
  void built(const clferry::user::BuildReport& report);

 private:
  QString worker_;
  std::unique_ptr<KernelBuilder> builder_;
};

}  // namespace clferry::user
