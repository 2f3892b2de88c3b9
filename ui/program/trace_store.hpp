#pragma once

#include <QTimer>
#include <memory>

#include "core/trace/profiler.hpp"
#include "ui/program/open_trace.hpp"
#include "ui/session/task_queue.hpp"

namespace clferry {

/// The trace on show, and the report that it is compared with. Files are read on another thread.
class TraceStore : public QObject {
  Q_OBJECT

 public:
  explicit TraceStore(TaskQueue& tasks);

  void open(const QString& path);
  void compareWith(const QString& path);
  void dropBaseline();
  /// Shows the file as it grows. If it is of the same command as the trace on show, that one
  /// becomes the baseline.
  void follow(const trace::Profiler& profiler, const trace::Launch& launch);

  // Each may be null.
  [[nodiscard]] const std::shared_ptr<const OpenTrace>& shown() const { return shown_; }
  [[nodiscard]] const std::shared_ptr<const trace::Report>& baseline() const { return baseline_; }
  /// Until the last of the followed file has been read.
  [[nodiscard]] bool growing() const { return growing_; }

 Q_SIGNALS:
  void changed();

 private:
  void readAgain();

  TaskQueue* tasks_;
  std::shared_ptr<const OpenTrace> shown_;
  std::shared_ptr<const trace::Report> baseline_;
  QString followed_;
  bool growing_ = false;
  QTimer nextReading_;
};

}  // namespace clferry
