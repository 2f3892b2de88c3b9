#pragma once

#include <QObject>

#include "core/base/errors.hpp"
#include "core/run/supervisor/job.hpp"

namespace clferry {

/// Work that needs the machine to itself, that can be stopped, and that says how far it has come.
class Measurement : public QObject {
  Q_OBJECT

 public:
  ~Measurement() override;

  /// Ends soon, and keeps what was measured.
  virtual void stop() = 0;
  [[nodiscard]] virtual bool running() const = 0;
  /// Only while it is running.
  [[nodiscard]] virtual JobProgress progress() const = 0;

 Q_SIGNALS:
  /// Four times a second.
  void progressed();
  /// A file cannot be written, or a later part cannot start. `finished` still follows.
  void failed(const clferry::InputError& error);
  /// When no process is left, and every file is closed.
  void finished();
};

}  // namespace clferry
