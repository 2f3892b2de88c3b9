#include "core/supervisor/surveyor.hpp"

#include <QEventLoop>

#include "core/model/doctor/report.hpp"
#include "core/model/json.hpp"
#include "core/supervisor/examiner.hpp"

namespace clferry {

Surveyor::Surveyor(const QString& worker, Scope scope) {
  const bool devices = scope == Scope::benchmarksAndDevices;
  std::vector<Enquiry::Reader> readers{
      [this](const std::string& line) { survey_.catalog = decodeCatalog(line); }};
  if (devices) {
    readers.emplace_back(
        [this](const std::string& line) { survey_.inventory = decodeInventory(line); });
  }
  enquiry_ = std::make_unique<Enquiry>(worker, QStringList{devices ? "survey" : "list"},
                                       std::move(readers), listingPatience);
  connect(enquiry_.get(), &Enquiry::finished, this,
          [this, worker, devices](const std::optional<WorkerProcess::End>& failure) {
            if (failure) {
              survey_.inventory.problems.push_back(
                  (survey_.catalog.empty() ? "" : "a driver failed while devices were listed: ") +
                  failure->reason);
            }
            if (failure || (devices && !hasUsableDevice(survey_.inventory))) {
              findCause(worker);
            } else {
              Q_EMIT finished(survey_);
            }
          });
}

Surveyor::~Surveyor() = default;

void Surveyor::findCause(const QString& worker) {
  examiner_ = std::make_unique<Examiner>(worker, listingPatience, survey_.inventory);
  connect(examiner_.get(), &Examiner::finished, this, [this](const doctor::Diagnosis& diagnosis) {
    auto& problems = survey_.inventory.problems;
    if (!diagnosis.problems.empty()) {
      problems.insert(problems.begin(), doctor::summaryOf(diagnosis.problems.front()));
    }
    Q_EMIT finished(survey_);
  });
}

Survey Surveyor::wait() {
  QEventLoop loop;
  connect(this, &Surveyor::finished, &loop, &QEventLoop::quit);
  loop.exec();
  return survey_;
}

}  // namespace clferry
