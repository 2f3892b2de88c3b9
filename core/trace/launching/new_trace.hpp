#pragma once

#include <QTemporaryDir>

#include "core/trace/trace.hpp"

namespace clferry::trace {

/// The absolute name of the file behind any links. Throws InputError if it cannot hold a trace.
QString tracePathOf(const QString& file);

/// Moves a file out of a new trace's way, and puts it back unless that is worth more.
class OlderTrace {
 public:
  /// There need be no such file. Throws InputError.
  explicit OlderTrace(const QString& file);
  ~OlderTrace();
  Q_DISABLE_COPY_MOVE(OlderTrace)

  /// False if the older file will come back: the new one has no call, or its program failed before
  /// it gave a device any work.
  bool giveWayTo(const Trace& newer);

 private:
  QString path_;
  QTemporaryDir aside_;
  bool comesBack_ = false;
};

/// Whether the program made no call, or failed before it gave a device any work.
bool isEmptyResult(const Trace& trace);

}  // namespace clferry::trace
