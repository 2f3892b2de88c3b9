#pragma once

#include "app/command.hpp"
#include "core/run/supervisor/plan_runner.hpp"

namespace clferry {

/// What a job has measured, and how it ended.
struct JobResult {
  Runs runs;
  bool interrupted = false;
  std::optional<InputError> failure{};

  /// For when the results are out. Throws the failure, if there was one.
  [[nodiscard]] Exit exit(bool allGood) const;
};

// On standard error, if that is a terminal.
void drawProgress(const JobProgress& progress);
void clearProgress();

/// Runs to the end, with a progress bar if standard error is a terminal. Ctrl+C stops the job and
/// keeps what was measured. Throws InputError if it cannot start.
JobResult runInTerminal(Job job, EventSink save = {},
                        Supervisor::Pictures pictures = Supervisor::Pictures::previews);

}  // namespace clferry
