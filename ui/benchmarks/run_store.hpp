#pragma once

#include <QTimer>

#include "core/run/supervisor/plan_runner.hpp"
#include "ui/benchmarks/open_runs.hpp"
#include "ui/session/task_queue.hpp"

namespace clferry {

/// The runs that are open on the Benchmarks page, among them the one that is being measured. What
/// goes wrong comes out as the task queue's `problem`.
class RunStore : public QObject {
  Q_OBJECT

 public:
  explicit RunStore(TaskQueue& tasks);

  /// Reads in the background. A bad file is reported, and the others still open.
  void openRuns(const QStringList& paths, Earlier earlier);
  /// Takes in each of its runs as it starts.
  void follow(const PlanRunner& runner, Earlier earlier);

  void choose(std::size_t caseIndex);
  /// For a change to which runs are open, their names, or which is on show.
  void rearrange(const std::function<void(OpenRuns&)>& change);

  [[nodiscard]] bool running() const { return running_; }
  [[nodiscard]] const OpenRuns& runs() const { return runs_; }
  /// The runs as they are now, for use while measuring goes on.
  [[nodiscard]] std::vector<NamedRun> snapshot() const;

 Q_SIGNALS:
  void runningChanged(bool running);
  /// Another run is on show. `changed` follows.
  void runReplaced();
  /// While a run goes on, at most four times a second.
  void changed();

 private:
  void setRunning(bool running);
  void refresh();
  void finishMeasuring();

  TaskQueue* tasks_;
  OpenRuns runs_;
  OpenRuns beforeStart_;  ///< Until the first sample, what was open before.
  bool running_ = false;  ///< The last of the runs is being measured.
  std::size_t problemsTold_ = 0;
  QTimer redraw_;
};

}  // namespace clferry
