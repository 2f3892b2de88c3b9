#pragma once

#include <QTimer>

#include "core/supervisor/plan_runner.hpp"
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
  void showRun(std::size_t index);
  void setBaseline(std::size_t index);
  /// Closes the run on show, unless it is the only one or measuring goes on.
  void closeRun();
  void renameRun(const QString& name);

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
  void tellOfAnotherRun();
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
