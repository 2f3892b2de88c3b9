#include "core/supervisor/surveyor.hpp"

#include <QEventLoop>

#include "core/model/json.hpp"

namespace clferry {

Surveyor::Surveyor(const QString& worker, Scope scope)
    : linesLeft_(scope == Scope::benchmarks ? 1 : 2) {
  connect(&process_, &WorkerProcess::sent, this, &Surveyor::take);
  connect(&process_, &WorkerProcess::ended, this, [this](const WorkerProcess::End& end) {
    if (linesLeft_ > 0) {
      survey_.inventory.problems.push_back(
          survey_.catalog.empty() ? end.reason
                                  : "a driver failed while devices were listed: " + end.reason);
    }
    Q_EMIT finished(survey_);
  });
  process_.start(worker, {scope == Scope::benchmarks ? "list" : "survey"}, {},
                 std::chrono::seconds(30));
}

void Surveyor::take(const std::string& line) {
  try {
    if (survey_.catalog.empty()) {
      survey_.catalog = decodeCatalog(line);
    } else {
      survey_.inventory = decodeInventory(line);
    }
    if (--linesLeft_ == 0) process_.stop();
  } catch (const std::invalid_argument& error) {
    process_.abandon({Outcome::error, std::string("the worker sent nonsense: ") + error.what()});
  }
}

Survey Surveyor::wait() {
  QEventLoop loop;
  connect(this, &Surveyor::finished, &loop, &QEventLoop::quit);
  loop.exec();
  return survey_;
}

}  // namespace clferry
