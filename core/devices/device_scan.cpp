#include "core/devices/device_scan.hpp"

#include "core/devices/doctor/report.hpp"
#include "core/devices/driver_check.hpp"
#include "core/run/json.hpp"

namespace clferry {

DeviceScan::DeviceScan(const QString& worker, Scope scope) {
  const bool devices = scope == Scope::benchmarksAndDevices;
  std::vector<WorkerQuery::Reader> readers{
      [this](const std::string& line) { found_.catalog = decodeCatalog(line); }};
  if (devices) {
    readers.emplace_back(
        [this](const std::string& line) { found_.inventory = decodeInventory(line); });
  }
  query_ = std::make_unique<WorkerQuery>(worker, QStringList{devices ? "survey" : "list"},
                                         std::move(readers), listingPatience);
  connect(query_.get(), &WorkerQuery::finished, this,
          [this, worker, devices](const std::optional<WorkerProcess::End>& failure) {
            if (failure) {
              found_.inventory.problems.push_back(
                  (found_.catalog.empty() ? "" : "a driver failed while devices were listed: ") +
                  failure->reason);
            }
            if (failure || (devices && !hasUsableDevice(found_.inventory))) {
              findCause(worker);
            } else {
              Q_EMIT finished(found_);
            }
          });
}

DeviceScan::~DeviceScan() = default;

void DeviceScan::findCause(const QString& worker) {
  check_ = std::make_unique<DriverCheck>(worker, listingPatience, found_.inventory);
  connect(check_.get(), &DriverCheck::finished, this, [this](const doctor::Diagnosis& diagnosis) {
    auto& problems = found_.inventory.problems;
    if (!diagnosis.problems.empty()) {
      problems.insert(problems.begin(), doctor::summaryOf(diagnosis.problems.front()));
    }
    Q_EMIT finished(found_);
  });
}

ScanResult DeviceScan::wait() {
  waitUntilFinished(*this);
  return found_;
}

}  // namespace clferry
