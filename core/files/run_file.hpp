#pragma once

#include <QFile>
#include <QString>

#include "core/model/changes/named_run.hpp"

namespace clferry {

/// Appends a run's events to a file as they arrive, so that it opens even if clferry is killed.
///
/// An older file of that name waits as NAME.previous until the writer goes with its runs ended, and
/// comes back if writing fails.
class RunFileWriter {
 public:
  /// Both throw InputError. After a failure, `append` does nothing.
  explicit RunFileWriter(const QString& path);
  ~RunFileWriter();
  Q_DISABLE_COPY_MOVE(RunFileWriter)

  void append(const Event& event);

 private:
  [[noreturn]] void fail();

  QString path_;
  QFile file_;
  QString previous_;
  bool whole_ = false;  ///< The last event ended a run.
};

/// Writes a whole run at once.
void writeRun(QIODevice& out, const Run& run);

/// Replays a file, which has a run for each device. A run that ends early gives all that it has,
/// with the unfinished cases cancelled. Throws InputError with the line and the cause.
std::vector<Run> readRuns(const QString& path);

/// The same for a file that must hold a single run.
Run openRun(const QString& path);

/// The ending of the files that the window saves by itself, whose names are not the user's.
inline constexpr const char* automaticEnding = ".auto.jsonl";

/// The runs of a file with their results, named after it.
std::vector<NamedRun> openRuns(const QString& path);

}  // namespace clferry
