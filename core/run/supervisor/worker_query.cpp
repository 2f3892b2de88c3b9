#include "core/run/supervisor/worker_query.hpp"

#include <stdexcept>

namespace clferry {

WorkerQuery::WorkerQuery(const QString& worker, const QStringList& arguments,
                         std::vector<Reader> readers, Nanos patience,
                         const QProcessEnvironment& environment)
    : process_(environment), readers_(std::move(readers)) {
  connect(&process_, &WorkerProcess::sent, this, &WorkerQuery::take);
  connect(&process_, &WorkerProcess::ended, this, [this](const WorkerProcess::End& end) {
    Q_EMIT finished(linesRead_ < readers_.size() ? std::optional(end) : std::nullopt);
  });
  process_.start(worker, arguments, {}, patience);
}

void WorkerQuery::take(const std::string& line) {
  if (linesRead_ == readers_.size()) return;
  try {
    readers_[linesRead_](line);
    if (++linesRead_ == readers_.size()) process_.stop();
  } catch (const std::invalid_argument& error) {
    process_.abandon({Outcome::error, std::string("the worker sent nonsense: ") + error.what()});
  }
}

}  // namespace clferry
