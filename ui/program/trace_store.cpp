#include "ui/program/trace_store.hpp"

#include <QElapsedTimer>

#include "core/files/privacy.hpp"
#include "core/trace/words.hpp"

namespace clferry {
namespace {

constexpr std::chrono::milliseconds shortestPause(400);
/// So reading takes about a twentieth of one core from the program.
constexpr int pauseOverReading = 20;

struct Glimpse {
  std::shared_ptr<const OpenTrace> trace;
  std::chrono::milliseconds took{};
};

/// Reads it on the other thread. Unless that fails, `use` follows on this one.
void readThen(TaskQueue& tasks, const QString& path, const std::function<void(const Glimpse&)>& use,
              TaskQueue::Cursor cursor = TaskQueue::Cursor::busy) {
  const auto glimpse = std::make_shared<Glimpse>();
  tasks.start(
      [glimpse, path] {
        QElapsedTimer clock;
        clock.start();
        glimpse->trace = std::make_shared<OpenTrace>(path);
        glimpse->took = std::chrono::milliseconds(clock.elapsed());
      },
      [glimpse, use] { use(*glimpse); }, cursor);
}

}  // namespace

TraceStore::TraceStore(TaskQueue& tasks) : tasks_(&tasks) {
  nextReading_.setSingleShot(true);
  connect(&nextReading_, &QTimer::timeout, this, &TraceStore::readAgain);
}

void TraceStore::open(const QString& path) {
  readThen(*tasks_, path, [this](const Glimpse& read) {
    shown_ = read.trace;
    dropBaseline();
  });
}

void TraceStore::compareWith(const QString& path) {
  const auto report = std::make_shared<trace::Report>();
  tasks_->start([=] { *report = reportOf(trace::readTrace(path)); },
                [=, this] {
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
  } else if (shown_ && shown_->report.whyEmpty.empty()) {
    baseline_ = std::make_shared<trace::Report>(shown_->report);
  }
  shown_.reset();
  followed_ = launch.traceFile;
  growing_ = true;
  nextReading_.start(shortestPause);
  connect(&profiler, &trace::Profiler::traced, this, [this] { nextReading_.start(0); });
  connect(&profiler, &trace::Profiler::finished, this, [this, path = followed_] {
    nextReading_.stop();
    readThen(*tasks_, path, [this, path](const Glimpse& read) {
      if (path != followed_) return;
      shown_ = read.trace;
      growing_ = false;
      Q_EMIT changed();
    });
  });
  Q_EMIT changed();
}

void TraceStore::readAgain() {
  const auto show = [this](const Glimpse& read) {
    if (!growing_ || read.trace->file != followed_) return;
    shown_ = read.trace;
    if (!shown_->trace.status && !nextReading_.isActive()) {
      nextReading_.start(std::max(shortestPause, read.took * pauseOverReading));
    }
    Q_EMIT changed();
  };
  readThen(*tasks_, followed_, show, TaskQueue::Cursor::unchanged);
}

}  // namespace clferry
