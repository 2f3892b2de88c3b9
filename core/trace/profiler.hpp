#pragma once

#include <memory>

#include "core/run/supervisor/measurement.hpp"
#include "core/trace/traced_program.hpp"

namespace clferry::trace {

/// All that goes into a trace file. It runs the program, names the call sites, measures the better
/// routes, and, if asked, times the program with and without fixes.
class Profiler : public Measurement {
  Q_OBJECT

 public:
  explicit Profiler(QString worker);
  ~Profiler() override;
  Q_DISABLE_COPY_MOVE(Profiler)

  /// Once only. `tried` are the fixes to try. Throws InputError if the program cannot start.
  void start(Launch launch, Boost tried = {});
  /// While the program is being traced, it ends the program, and the routes are still measured.
  void stop() override;

  [[nodiscard]] bool running() const override;
  [[nodiscard]] bool measuresRoutes() const;
  [[nodiscard]] JobProgress progress() const override;

 Q_SIGNALS:
  void printed(const QString& text);
  /// The traced run has ended, with a status as in `Trace`.
  void traced(int status);
  void routesMeasured();

 private:
  void study();
  void scanDevices();
  void measureRoutes(const std::optional<Job>& job);
  void takeTurn();
  void finish();

  void runProgram(const Launch& launch, const std::function<void(int status)>& then);
  /// `work` runs on another thread. If it throws, the profiler fails and finishes.
  void inBackground(const std::function<void()>& work, const std::function<void()>& then);

  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace clferry::trace
