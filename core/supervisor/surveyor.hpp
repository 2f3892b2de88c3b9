#pragma once

#include "core/supervisor/worker_process.hpp"

namespace clferry {

struct Survey {
  Catalog catalog;
  Inventory inventory;
};

/// Asks a worker for its benchmarks and devices. A driver that crashes or hangs while it is being
/// listed gives an inventory with a problem and no devices.
class Surveyor : public QObject {
  Q_OBJECT

 public:
  enum class Scope : std::uint8_t { benchmarks, benchmarksAndDevices };

  explicit Surveyor(const QString& worker, Scope scope = Scope::benchmarksAndDevices);

  /// For the terminal: runs the event loop until the answer is there.
  Survey wait();

 Q_SIGNALS:
  void finished(const clferry::Survey& survey);

 private:
  void take(const std::string& line);

  WorkerProcess process_;
  Survey survey_;
  std::size_t linesLeft_;
};

}  // namespace clferry
