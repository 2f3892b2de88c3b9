#pragma once

#include "core/run/supervisor/measurement.hpp"
#include "core/run/supervisor/supervisor.hpp"

namespace clferry {

/// Runs a job's plans one after another, saves them as they go, and reports how far it has come.
/// The window's pages and the commands all measure through it.
class PlanRunner : public Measurement {
  Q_OBJECT

 public:
  explicit PlanRunner(QString worker) : worker_(std::move(worker)) {}

  /// Before `start`. It is given every event, and may throw InputError.
  void saveWith(EventSink save) { save_ = std::move(save); }
  /// Once only. Throws InputError if the first plan cannot start.
  void start(Job job, Supervisor::Pictures pictures = Supervisor::Pictures::previews);
  /// Ends within a second.
  void stop() override;

  [[nodiscard]] bool running() const override { return supervisor_ != nullptr; }
  [[nodiscard]] bool stopped() const { return stopped_; }
  /// While it is running, the last is the one that is being measured.
  [[nodiscard]] const Runs& runs() const { return runs_; }
  [[nodiscard]] JobProgress progress() const override { return job_.progress(*runs_.back()); }

 Q_SIGNALS:
  void runStarted(const std::shared_ptr<const clferry::Run>& run);
  /// The run has taken in an event.
  void runChanged(const clferry::Event& event);
  void runFinished(const clferry::Run& run);

 private:
  void startNext();
  void save(const Event& event);
  void finishRun();

  QString worker_;
  Job job_;
  Supervisor::Pictures pictures_ = Supervisor::Pictures::previews;
  EventSink save_;
  Runs runs_;
  std::unique_ptr<Supervisor> supervisor_;
  QTimer ticks_;
  bool stopped_ = false;
};

}  // namespace clferry
