#pragma once

#include <QFile>
#include <QString>

#include "core/model/run.hpp"

namespace clferry {

/// Appends a run's events to a file as they arrive, so that it opens even if clferry is killed.
///
/// An older file of that name waits as NAME.previous until the run has been written to its end, and
/// comes back if writing fails.
class RunFileWriter {
 public:
  /// Both throw InputError. After a failure, `append` does nothing.
  explicit RunFileWriter(const QString& path);
  void append(const Event& event);

 private:
  [[noreturn]] void fail();

  QString path_;
  QFile file_;
  QString previous_;
};

/// Writes a whole run at once.
void writeRun(QIODevice& out, const Run& run);

/// Replays a file. One that ends early gives all that it has, with the unfinished cases cancelled.
/// Throws InputError with the line and the cause.
Run openRun(const QString& path);

}  // namespace clferry
