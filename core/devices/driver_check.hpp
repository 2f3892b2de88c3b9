#pragma once

#include <QTemporaryDir>
#include <memory>

#include "core/devices/doctor/diagnosis.hpp"
#include "core/run/supervisor/worker_query.hpp"

namespace clferry {

/// Gathers the doctor's facts, and has them judged. Each driver is tried alone in a worker of its
/// own, so one that crashes or hangs costs nothing but `patience`. So is a kernel on each device.
class DriverCheck : public QObject {
  Q_OBJECT

 public:
  /// `surveyed` is what a survey has just found, which spares another. No kernel is then tried.
  explicit DriverCheck(QString worker, Nanos patience = listingPatience,
                       std::optional<Inventory> surveyed = {});

  /// For the terminal: runs the event loop until the answer is there.
  doctor::Diagnosis wait();

 Q_SIGNALS:
  void finished(const clferry::doctor::Diagnosis& diagnosis);

 private:
  using Failure = std::optional<WorkerProcess::End>;

  void ask(const QStringList& arguments, std::vector<WorkerQuery::Reader> readers,
           const std::function<void(const Failure&)>& then,
           const QProcessEnvironment& environment = QProcessEnvironment::systemEnvironment());
  void examine(const doctor::Loading& loader);
  void survey();
  void prove(std::size_t device);
  void tryAlone(const std::string& library);
  void proceed();

  QString worker_;
  Nanos patience_;
  std::optional<Inventory> surveyed_;
  QTemporaryDir folder_;
  doctor::Facts facts_;
  std::vector<std::string> untried_;
  std::vector<std::unique_ptr<WorkerQuery>> enquiries_;
  std::size_t running_ = 0;
};

}  // namespace clferry
