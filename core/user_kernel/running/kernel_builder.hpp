#pragma once

#include <QObject>
#include <memory>

#include "core/run/supervisor/worker_process.hpp"
#include "core/user_kernel/description/signature.hpp"
#include "core/user_kernel/reading/kernel_file.hpp"

namespace clferry::user {

/// Has a worker build a kernel's source, to learn its signatures. It tries each set of defines
/// until one builds, and goes on after one that crashes or hangs the compiler.
class KernelBuilder : public QObject {
  Q_OBJECT

 public:
  /// Starts at once. Throws InputError.
  KernelBuilder(QString worker, const KernelFile& file, const DeviceInfo& device, Nanos patience);

  /// For the terminal: runs the event loop until the answer is there.
  BuildReport wait();

 Q_SIGNALS:
  /// Of the build that succeeded, or else of the first.
  void finished(const clferry::user::BuildReport& report);

 private:
  void launch();
  void take(BuildReport report);

  QString worker_;
  BuildOrder order_;
  Nanos patience_;
  std::optional<BuildReport> report_;
  std::unique_ptr<WorkerProcess> process_;
};

/// The one line for a source that did not build.
std::string whyUnbuilt(const KernelFile& file, const BuildReport& report);

}  // namespace clferry::user
