#include "core/devices/driver_check.hpp"

#include <QDir>
#include <QFile>

#include "core/devices/doctor/doctor_json.hpp"
#include "core/devices/doctor/opencl_setup.hpp"
#include "core/run/json.hpp"

namespace clferry {
namespace {

using doctor::Health;

struct ProbeAnswer {
  doctor::Loading loading;
  Inventory inventory;
};

doctor::Probe probeFrom(const ProbeAnswer& answer,
                        const std::optional<WorkerProcess::End>& failure) {
  const auto& [loading, inventory] = answer;
  if (loading.missing) return {Health::missing};
  if (!loading.reason.empty()) return {Health::unloadable, "", loading.reason};
  if (failure) {
    return {failure->outcome == Outcome::timedOut ? Health::hangs : Health::crashes, loading.file,
            failure->reason};
  }
  Health health = inventory.platforms.empty() ? Health::noPlatform : Health::noDevice;
  if (!inventory.devices.empty()) health = Health::works;
  return {health, loading.file, inventory.problems.empty() ? "" : inventory.problems.front(),
          inventory};
}

/// An environment in which every kind of loader finds this library and no other driver.
std::optional<QProcessEnvironment> aloneIn(const QString& folder, const std::string& library) {
  QFile entry(folder + "/only.icd");
  if (!QDir().mkdir(folder) || !entry.open(QIODevice::WriteOnly) ||
      entry.write(QByteArray::fromStdString(library + '\n')) < 0 || !entry.flush()) {
    return std::nullopt;
  }
  auto environment = QProcessEnvironment::systemEnvironment();
  environment.insert(doctor::vendorsVariable, folder + '/');
  environment.remove(doctor::filenamesVariable);
  return environment;
}

}  // namespace

DriverCheck::DriverCheck(QString worker, Nanos patience, std::optional<Inventory> surveyed)
    : worker_(std::move(worker)),
      patience_(patience),
      surveyed_(std::move(surveyed)),
      folder_(QDir::temp().filePath("clferry-XXXXXX")) {
  // Only the worker can tell which loader it gets: it may have a search path of its own.
  const auto loader = std::make_shared<doctor::Loading>();
  ask({"load", loaderLibrary},
      {[loader](const std::string& line) { *loader = doctor::decodeLoading(line); }},
      [this, loader](const Failure& failure) {
        if (failure) *loader = {"", failure->reason, saysLoaderIsMissing(failure->reason)};
        examine(*loader);
      });
}

void DriverCheck::ask(const QStringList& arguments, std::vector<WorkerQuery::Reader> readers,
                      const std::function<void(const Failure&)>& then,
                      const QProcessEnvironment& environment) {
  ++running_;
  enquiries_.push_back(std::make_unique<WorkerQuery>(worker_, arguments, std::move(readers),
                                                     patience_, environment));
  connect(enquiries_.back().get(), &WorkerQuery::finished, this,
          [this, then](const Failure& failure) {
            --running_;
            then(failure);
            proceed();
          });
}

void DriverCheck::examine(const doctor::Loading& loader) {
  facts_ = readOpenClSetup(loader);
  if (loader.file.empty()) return;
  for (const doctor::Driver& driver : facts_.drivers) {
    if (!driver.library.empty() && std::ranges::count(untried_, driver.library) == 0) {
      untried_.push_back(driver.library);
    }
  }
  if (surveyed_) {
    facts_.together = *surveyed_;
  } else {
    survey();
  }
}

void DriverCheck::survey() {
  ask({"survey"},
      {[](const std::string&) {},
       [this](const std::string& line) { facts_.together = decodeInventory(line); }},
      [this](const Failure& failure) {
        if (failure) facts_.together.problems.push_back(failure->reason);
        for (const DeviceInfo& device : facts_.together.devices) {
          if (!whyTooOld(device)) prove(device.index);
        }
      });
}

void DriverCheck::prove(std::size_t device) {
  const auto record = [this, device](const std::string& reason) {
    if (!reason.empty()) facts_.kernelFailures[device] = reason;
  };
  ask({"prove", QString::number(device)},
      {[record](const std::string& line) { record(doctor::decodeProof(line)); }},
      [record](const Failure& failure) {
        if (failure) record(failure->reason);
      });
}

void DriverCheck::tryAlone(const std::string& library) {
  const auto record = [this, library](const doctor::Probe& probe) {
    for (doctor::Driver& driver : facts_.drivers) {
      if (driver.library == library) driver.probe = probe;
    }
  };
  const auto environment =
      folder_.isValid() ? aloneIn(folder_.filePath(QString::number(untried_.size())), library)
                        : std::nullopt;
  if (!environment) {
    facts_.obstacle = "cannot write in '" + QDir::tempPath().toStdString() + "'";
    return;
  }
  const auto answer = std::make_shared<ProbeAnswer>();
  ask(
      {"try", QString::fromStdString(library)},
      {[answer](const std::string& line) { answer->loading = doctor::decodeLoading(line); },
       [answer](const std::string& line) { answer->inventory = decodeInventory(line); }},
      [answer, record](const Failure& failure) { record(probeFrom(*answer, failure)); },
      *environment);
}

void DriverCheck::proceed() {
  constexpr std::size_t mostAtOnce = 6;
  while (running_ < mostAtOnce && !untried_.empty()) {
    const std::string library = untried_.front();
    untried_.erase(untried_.begin());
    tryAlone(library);
  }
  if (running_ == 0) Q_EMIT finished(doctor::diagnose(facts_));
}

doctor::Diagnosis DriverCheck::wait() {
  waitUntilFinished(*this);
  return doctor::diagnose(facts_);
}

}  // namespace clferry
