#pragma once

#include "core/run/supervisor/input_folder.hpp"
#include "core/run/supervisor/measurement.hpp"
#include "core/run/supervisor/worker_process.hpp"
#include "core/user_kernel/planning/kernel_plan.hpp"
#include "core/user_kernel/report/tuning.hpp"

namespace clferry::user {

struct SimulationReport {
  std::string summary;
  std::vector<Diagnostic> faults{};
  bool clean = false;  ///< It ran to its end, and found nothing.
};

/// Each kind of fault in Oclgrind's log, once for each line. `file` is the source's name.
std::vector<Diagnostic> faultsIn(const QString& log, const std::string& file);

/// Runs one configuration under Oclgrind, which sees every read and write, and races too. It is a
/// thousand times slower than a device, so the frame is made small.
class Simulation : public Measurement {
  Q_OBJECT

 public:
  explicit Simulation(QString worker) : worker_(std::move(worker)) {}

  /// Whether a configuration has crashed or is wrong, and Oclgrind is there to find the line.
  static bool isCalledFor(const Tuning& tuning);
  /// Throws InputError if Oclgrind is not installed.
  static QString program();

  /// Once only. `spec` is one of the kernel's cases. Throws InputError.
  void start(const PreparedKernel& kernel, Case spec, Nanos patience);
  void stop() override;
  [[nodiscard]] bool running() const override { return running_; }
  [[nodiscard]] JobProgress progress() const override { return {0, "Running under Oclgrind"}; }

  /// Once it has finished.
  [[nodiscard]] const SimulationReport& report() const { return report_; }

 private:
  void finish(const WorkerProcess::End& end);

  QString worker_;
  std::optional<InputFolder> folder_;
  WorkerProcess process_;
  bool running_ = false;
  std::string file_;
  std::string scope_;
  std::optional<CaseFinished> end_;
  SimulationReport report_;
};

}  // namespace clferry::user
