#include "ui/program/trace_store.hpp"

#include <QElapsedTimer>

#include "core/storage/privacy.hpp"
#include "core/trace/words.hpp"

namespace clferry {
namespace {

constexpr std::chrono::milliseconds shortestPause(400);
/// So reading takes about a twentieth of one core from the program.
constexpr int pauseOverReading = 20;

auto readingOf(const QString& path) {
  return [path] { return std::make_shared<const OpenTrace>(path); };
}

}  // namespace

TraceStore::TraceStore(TaskQueue& tasks) : tasks_(&tasks) {
  nextReading_.setSingleShot(true);
  connect(&nextReading_, &QTimer::timeout, this, &TraceStore::readAgain);
}

void TraceStore::open(const QString& path) {
  tasks_->fetch(readingOf(path), [this](const auto& read) {
    shown_ = read;
    dropBaseline();
  });
}

void TraceStore::compareWith(const QString& path) {
  const auto read = [path] {
    return std::make_shared<trace::Report>(reportOf(trace::readTrace(path)));
  };
  tasks_->fetch(read, [this](const auto& report) {
    if (!report->whyEmpty.empty())
      throw InputError("that trace is empty; choose another. " + report->whyEmpty);
    baseline_ = report;
    Q_EMIT changed();
  });
}

void TraceStore::dropBaseline() {
  baseline_.reset();
  Q_EMIT changed();
}

void TraceStore::follow(const trace::Profiler& profiler, const trace::Launch& launch) {
  if (shown_ && shown_->report.program !=
                    trace::commandLine(withoutMedicalNames(launch.command, launch.folder))) {
    baseline_.reset();
  } else if (shown_ && shown_->report.whyEmpty.empty() && shown_->trace.status == 0) {
    // One that was stopped or failed did less work, so an earlier baseline stays.
    baseline_ = std::make_shared<trace::Report>(shown_->report);
  }
  shown_.reset();
  followed_ = launch.traceFile;
  growing_ = true;
  nextReading_.start(shortestPause);
  connect(&profiler, &trace::Profiler::traced, this, [this] { nextReading_.start(0); });
  connect(&profiler, &trace::Profiler::finished, this, [this, path = followed_] {
    nextReading_.stop();
    tasks_->fetch(readingOf(path), [this, path](const auto& read) {
      if (path == followed_) shown_ = read;
    });
    // Tasks end in order. This one does so even if the file could not be read.
    tasks_->fetch([path] { return path; },
                  [this](const QString& ended) {
                    if (ended != followed_) return;
                    growing_ = false;
                    Q_EMIT changed();
                  });
  });
  Q_EMIT changed();
}

void TraceStore::readAgain() {
  const auto timed = [read = readingOf(followed_)] {
    QElapsedTimer clock;
    clock.start();
    return std::pair{read(), std::chrono::milliseconds(clock.elapsed())};
  };
  const auto show = [this](const auto& glimpse) {
    const auto& [read, took] = glimpse;
    if (!growing_ || read->file != followed_) return;
    shown_ = read;
    if (!shown_->trace.status && !nextReading_.isActive()) {
      nextReading_.start(std::max(shortestPause, took * pauseOverReading));
    }
    Q_EMIT changed();
  };
  tasks_->fetch(timed, show, TaskQueue::Cursor::unchanged);
}

}  // namespace clferry
