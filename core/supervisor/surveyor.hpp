#pragma once

#include <memory>

#include "core/supervisor/worker_process.hpp"

namespace clferry {

class Enquiry;
class Examiner;

struct Survey {
  Catalog catalog;
  Inventory inventory;
};

/// Asks a worker for its benchmarks and devices. If that finds no usable device, as when a driver
/// crashes or hangs, the inventory's first problem is the doctor's leading cause and its step.
class Surveyor : public QObject {
  Q_OBJECT

 public:
  enum class Scope : std::uint8_t { benchmarks, benchmarksAndDevices };

  explicit Surveyor(const QString& worker, Scope scope = Scope::benchmarksAndDevices);
  ~Surveyor() override;
  Q_DISABLE_COPY_MOVE(Surveyor)

  /// For the terminal: runs the event loop until the answer is there.
  Survey wait();

 Q_SIGNALS:
  void finished(const clferry::Survey& survey);

 private:
  void findCause(const QString& worker);

  Survey survey_;
  std::unique_ptr<Enquiry> enquiry_;
  std::unique_ptr<Examiner> examiner_;
};

}  // namespace clferry
