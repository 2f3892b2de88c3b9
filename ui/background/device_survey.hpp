#pragma once

#include <memory>

#include "core/supervisor/surveyor.hpp"

namespace clferry {

/// What a window knows of the benchmarks and the devices. It is empty until the first look ends.
class DeviceSurvey : public QObject {
  Q_OBJECT

 public:
  explicit DeviceSurvey(QString worker) : worker_(std::move(worker)) {}

  /// Asks a worker, and returns at once.
  void look();

  [[nodiscard]] const QString& worker() const { return worker_; }
  [[nodiscard]] const Catalog& catalog() const { return survey_.catalog; }
  [[nodiscard]] const Inventory& inventory() const { return survey_.inventory; }
  [[nodiscard]] bool hasDevice() const { return !survey_.inventory.devices.empty(); }

 Q_SIGNALS:
  void started();
  void finished();

 private:
  QString worker_;
  std::unique_ptr<Surveyor> surveyor_;
  Survey survey_;
};

}  // namespace clferry
