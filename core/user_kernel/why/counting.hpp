#pragma once

#include "core/run/supervisor/input_folder.hpp"
#include "core/run/supervisor/worker_process.hpp"
#include "core/user_kernel/why/causes/cause.hpp"

namespace clferry::user {

/// One configuration of a kernel, with all that it is launched on.
struct CountOrder {
  Plan plan;  ///< Of the run that measured it.
  Case spec;
  Frame image{};  ///< Empty for the phantom.
  Data data{};
};

/// What the simulator makes of a kernel.
struct Counted {
  std::vector<LaunchCounts> launches{};
  std::string whyNot{};        ///< A sentence, where there are no counts.
  bool groupsAssumed = false;  ///< The driver chose the real ones, and does not tell which.
  std::vector<KernelCause> onGpu{};
  std::optional<std::vector<KernelCause>> onCpu{};  ///< For a CPU device.
};

/// Has Oclgrind run a sample of a kernel's groups at their real size, with clferry's counter.
class Counting : public QObject {
  Q_OBJECT

 public:
  /// Starts at once, and never throws: what goes wrong is in `whyNot`.
  Counting(const QString& worker, CountOrder order);

 Q_SIGNALS:
  void finished(const clferry::user::Counted& counted);

 private:
  void start(const QString& worker);
  void finish(const WorkerProcess::End& end);
  [[nodiscard]] std::string readCounts();

  CountOrder order_;
  std::optional<InputFolder> folder_;
  std::unique_ptr<WorkerProcess> process_;
  std::optional<CaseFinished> end_;
  Counted counted_;
};

}  // namespace clferry::user
