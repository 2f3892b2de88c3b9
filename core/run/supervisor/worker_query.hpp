#pragma once

#include <chrono>
#include <functional>
#include <vector>

#include "core/run/supervisor/worker_process.hpp"

namespace clferry {

/// How long a driver may take to list its devices.
inline constexpr std::chrono::seconds listingPatience{30};

/// Gives a worker a task whose answer is a known number of lines.
class WorkerQuery : public QObject {
  Q_OBJECT

 public:
  /// Takes one line, and throws std::invalid_argument if it is nonsense.
  using Reader = std::function<void(const std::string&)>;

  /// `readers` has one for each line, in order.
  WorkerQuery(const QString& worker, const QStringList& arguments, std::vector<Reader> readers,
              Nanos patience,
              const QProcessEnvironment& environment = QProcessEnvironment::systemEnvironment());

 Q_SIGNALS:
  /// Once the worker has gone. `failure` is how it ended, if that was before its last line.
  void finished(const std::optional<clferry::WorkerProcess::End>& failure);

 private:
  void take(const std::string& line);

  WorkerProcess process_;
  std::vector<Reader> readers_;
  std::size_t linesRead_ = 0;
};

}  // namespace clferry
