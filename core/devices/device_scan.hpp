#pragma once

#include <memory>

#include "core/run/supervisor/worker_process.hpp"

namespace clferry {

class WorkerQuery;
class DriverCheck;

struct ScanResult {
  Catalog catalog;
  Inventory inventory;
};

/// Asks a worker for its benchmarks and devices. If that finds no usable device, as when a driver
/// crashes or hangs, the inventory's first problem is the doctor's leading cause and its step.
class DeviceScan : public QObject {
  Q_OBJECT

 public:
  enum class Scope : std::uint8_t { benchmarks, benchmarksAndDevices };

  explicit DeviceScan(const QString& worker, Scope scope = Scope::benchmarksAndDevices);
  ~DeviceScan() override;
  Q_DISABLE_COPY_MOVE(DeviceScan)

  /// For the terminal: runs the event loop until the answer is there.
  ScanResult wait();

 Q_SIGNALS:
  void finished(const clferry::ScanResult& found);

 private:
  void findCause(const QString& worker);

  ScanResult found_;
  std::unique_ptr<WorkerQuery> query_;
  std::unique_ptr<DriverCheck> check_;
};

}  // namespace clferry
