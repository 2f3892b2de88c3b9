#pragma once

#include <QFile>
#include <QString>
#include <cstdint>
#include <string>

#include "core/run/events.hpp"
#include "core/storage/write_lock.hpp"

namespace clferry {

/// Appends a run's events to a file as they arrive, so that it opens even if clferry is killed.
/// No other clferry can write that file meanwhile.
///
/// An older file of that name is not touched before the first warm sample. It then waits as
/// NAME.previous until the writer goes with its runs ended, and comes back if writing fails.
class RunFileWriter {
 public:
  /// What becomes of a run with no samples where there is no older file.
  enum class IfEmpty : std::uint8_t { saved, dropped };

  /// Both throw InputError. After a failure, `append` does nothing.
  explicit RunFileWriter(const QString& path, IfEmpty ifEmpty = IfEmpty::saved);
  ~RunFileWriter();
  Q_DISABLE_COPY_MOVE(RunFileWriter)

  void append(const Event& event);

  /// Whether it has written nothing, for want of a sample.
  [[nodiscard]] bool waiting() const { return waiting_; }

 private:
  [[nodiscard]] bool beginsWith(const Event& event) const;
  void begin();
  [[noreturn]] void fail();

  QString path_;
  WriteLock lock_;
  QFile file_;
  IfEmpty ifEmpty_;
  QString previous_;
  std::string unwritten_;
  bool waiting_ = true;
  bool whole_ = false;  ///< The last event ended a run.
};

}  // namespace clferry
