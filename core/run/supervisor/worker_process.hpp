#pragma once

#include <QEventLoop>
#include <QObject>
#include <QProcess>
#include <QTimer>
#include <optional>
#include <string>

#include "core/run/events.hpp"

namespace clferry {

/// The worker that was installed with this program, under whatever prefix.
QString installedWorker();

/// For the terminal: runs the event loop until the task says that it has `finished`.
template <class Task>
void waitUntilFinished(const Task& task) {
  QEventLoop loop;
  QObject::connect(&task, &Task::finished, &loop, &QEventLoop::quit);
  loop.exec();
}

/// One life of a worker: its lines, its log, and a watchdog. Nothing of it outlives this object.
class WorkerProcess : public QObject {
  Q_OBJECT

 public:
  /// How a worker ended, for the case that it was working on.
  struct End {
    Outcome outcome = Outcome::crashed;
    std::string reason;
  };

  explicit WorkerProcess(
      const QProcessEnvironment& environment = QProcessEnvironment::systemEnvironment());
  ~WorkerProcess() override;
  Q_DISABLE_COPY_MOVE(WorkerProcess)

  /// A worker that sends no line for `patience` is killed. A pause of this process does not count.
  void start(const QString& program, const QStringList& arguments, const std::string& input,
             Nanos patience);

  /// Asks it to stop, and kills it if it has not within half a second.
  void stop();
  /// Kills it at once, and takes no more lines from it.
  void abandon(End why);

 Q_SIGNALS:
  void sent(const std::string& line);
  void ended(const clferry::WorkerProcess::End& end);

 private:
  void waitAtMost(Nanos time);
  void readLines();
  void readLog();
  void finish(int code, QProcess::ExitStatus status);

  QProcess process_;
  QTimer watchdog_;
  int silentTicks_ = 0;
  qint64 processId_ = 0;
  bool stopping_ = false;
  std::string lastLogLine_;
  std::optional<End> abandoned_;
};

}  // namespace clferry
