#include "core/run/supervisor/worker_process.hpp"

#include <QCoreApplication>
#include <QDir>

#include <spdlog/spdlog.h>

#include "core/base/system/process.hpp"
#include "core/storage/printable.hpp"

namespace clferry {

using namespace std::chrono_literals;

namespace {

// A wait is counted in ticks, so a pause of any length uses up only one.
constexpr int ticksOfPatience = 10;

}  // namespace

QString installedWorker() {
  return QDir::cleanPath(QCoreApplication::applicationDirPath() + "/" CLFERRY_WORKER_FROM_BIN);
}

WorkerProcess::WorkerProcess(const QProcessEnvironment& environment) {
  process_.setChildProcessModifier(becomeWorker);
  const auto [name, value] = steadyAllocatorVariable();
  QProcessEnvironment steady = environment;
  steady.insert(QString::fromStdString(name), QString::fromStdString(value));
  process_.setProcessEnvironment(steady);
  connect(&process_, &QProcess::readyReadStandardOutput, this, &WorkerProcess::readLines);
  connect(&process_, &QProcess::readyReadStandardError, this, &WorkerProcess::readLog);
  connect(&process_, &QProcess::finished, this, &WorkerProcess::finish);
  watchdog_.setTimerType(Qt::PreciseTimer);
}

WorkerProcess::~WorkerProcess() {
  process_.disconnect(this);
  killWorker(processId_);
  process_.kill();
  process_.waitForFinished(1000);
}

void WorkerProcess::start(const QString& program, const QStringList& arguments,
                          const std::string& input, Nanos patience) {
  connect(&watchdog_, &QTimer::timeout, this, [this, patience] {
    if (++silentTicks_ != ticksOfPatience) return;
    abandon({Outcome::timedOut, fmt::format("there was no progress for {}", formatTime(patience))});
  });
  process_.start(program, arguments);
  if (!process_.waitForStarted()) {
    const End end{
        Outcome::error,
        fmt::format("the worker '{}' did not start; install clferry again", program.toStdString())};
    QTimer::singleShot(0, this, [this, end] { Q_EMIT ended(end); });
    return;
  }
  processId_ = process_.processId();
  adoptWorker(processId_);
  process_.write(input.data(), std::ssize(input));
  waitAtMost(patience);
}

void WorkerProcess::waitAtMost(Nanos time) {
  silentTicks_ = 0;
  watchdog_.start(std::chrono::ceil<std::chrono::milliseconds>(time / ticksOfPatience));
}

void WorkerProcess::stop() {
  if (std::exchange(stopping_, true)) return;
  process_.closeWriteChannel();
  waitAtMost(500ms);
}

void WorkerProcess::abandon(End why) {
  if (!abandoned_) abandoned_ = std::move(why);
  killWorker(processId_);
}

void WorkerProcess::readLines() {
  while (!abandoned_ && process_.canReadLine()) {
    if (!stopping_) {
      silentTicks_ = 0;
      watchdog_.start();
    }
    Q_EMIT sent(process_.readLine().toStdString());
  }
}

void WorkerProcess::readLog() {
  for (const QByteArray& line : process_.readAllStandardError().split('\n')) {
    if (line.trimmed().isEmpty()) continue;
    lastLogLine_ = printable(line.simplified().left(300).toStdString());
    spdlog::info("worker: {}", printable(line.toStdString()));
  }
}

void WorkerProcess::finish(int code, QProcess::ExitStatus status) {
  readLines();
  readLog();
  watchdog_.stop();
  killWorker(processId_);
  processId_ = 0;
  auto reason = status == QProcess::CrashExit
                    ? fmt::format("the worker died by signal {}", code)
                    : fmt::format("the worker exited with status {}", code);
  if (!lastLogLine_.empty()) reason += fmt::format(" after printing '{}'", lastLogLine_);
  Q_EMIT ended(abandoned_.value_or(End{Outcome::crashed, reason}));
}

}  // namespace clferry
