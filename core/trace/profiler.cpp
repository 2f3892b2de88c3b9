#include "core/trace/profiler.hpp"

#include <QElapsedTimer>
#include <QTemporaryDir>
#include <QThreadPool>

#include <fmt/format.h>

#include "core/base/system/cores.hpp"
#include "core/devices/device_scan.hpp"
#include "core/run/supervisor/plan_runner.hpp"
#include "core/storage/privacy.hpp"
#include "core/storage/write_lock.hpp"
#include "core/trace/boosting/trial.hpp"
#include "core/trace/launching/site_names.hpp"
#include "core/trace/layer/thresholds.hpp"
#include "core/trace/lines/find_origins.hpp"
#include "core/trace/lines/source_files.hpp"
#include "core/trace/savings.hpp"

namespace clferry::trace {

struct Profiler::State {
  enum class Stage : std::uint8_t { idle, tracing, studying, measuring, trying };

  QString worker;
  Launch launch;
  Boost tried;
  std::vector<FixSet> ways;
  Stage stage = Stage::idle;
  std::atomic<bool> stopped = false;
  std::size_t turnsBegun = 0;
  QDateTime start;
  QElapsedTimer clock;
  QTimer ticks;

  Notes notes;
  Needs needs;
  std::optional<WriteLock> lock;
  std::optional<QTemporaryDir> folderOfTurns;
  std::unique_ptr<TracedProgram> program;
  std::unique_ptr<DeviceScan> scan;
  std::unique_ptr<PlanRunner> routes;
  QThreadPool pool;  ///< Last, so that its task ends while the rest is still there.

  [[nodiscard]] std::size_t turns() const {
    return tried.fixes.empty() ? 0 : ways.size() * turnsOfEach;
  }

  void chooseWays(const Trace& trace, Boost wanted) {
    std::erase_if(wanted.fixes, [&](Fix fix) {
      const bool hasCores = fix != Fix::staged || usableCores() >= fewestCoresForStaging;
      if (wanted.forced || (hasCores && couldGain(fix, trace))) return false;
      notes.notices.push_back(
          fmt::format("The fix “{}” was not tried, since it needs {}.", name(fix), needOf(fix)));
      return true;
    });
    ways = waysToTry(wanted.fixes);
  }

  void findLines(Trace& trace) {
    nameSites(trace, notes, stopped);
    trace.notes.sites = notes.sites;
    trace.notes.places = notes.places;
    trace.notes.packages = notes.packages = packagesElsewhere(trace);
    findOrigins(trace);
    notes.sources = hashSources(trace, start);
    std::ranges::copy(program->samplersNotices(), std::back_inserter(notes.notices));
  }
};

Profiler::Profiler(QString worker) : state_(std::make_unique<State>()) {
  state_->worker = std::move(worker);
  connect(&state_->ticks, &QTimer::timeout, this, &Profiler::progressed);
}

Profiler::~Profiler() { state_->stopped = true; }

void Profiler::start(Launch launch, Boost tried) {
  State& state = *state_;
  if (!tried.fixes.empty() && launch.streams == Launch::Streams::shared) {
    launch.streams = Launch::Streams::noInput;
  }
  state.lock.emplace(launch.traceFile);
  state.notes.command = withoutMedicalNames(launch.command, launch.folder);
  state.launch = std::move(launch);
  state.tried = std::move(tried);
  state.start = QDateTime::currentDateTimeUtc();
  runProgram(state.launch, [this](int status) {
    state_->stage = State::Stage::studying;
    if (status < 0) state_->tried = {};
    Q_EMIT traced(status);
    study();
  });
  state.stage = State::Stage::tracing;
  state.clock.start();
  state.ticks.start(std::chrono::milliseconds(250));
}

void Profiler::study() {
  State& state = *state_;
  inBackground(
      [&state, tried = state.tried] {
        Trace trace = readTrace(state.launch.traceFile);
        const std::string& left = state.program->leftRunning();
        if (!left.empty() && !trace.calls.empty()) state.notes.notices.push_back(left);
        if (trace.calls.empty() && (trace.processes == 0 || !left.empty()))
          state.notes.whyEmpty = state.program->likelyCauses();
        state.chooseWays(trace, tried);
        state.findLines(trace);
        saveNotes(state.launch.traceFile, state.notes);
        state.needs = needsOf(trace);
      },
      [this] { scanDevices(); });
}

void Profiler::scanDevices() {
  State& state = *state_;
  if (state.stopped || !state.notes.whyEmpty.empty()) return finish();
  if (state.needs.empty()) return takeTurn();
  state.scan = std::make_unique<DeviceScan>(state.worker);
  connect(state.scan.get(), &DeviceScan::finished, this, [this](const ScanResult& found) {
    measureRoutes(savingsJob(state_->needs, found.catalog, found.inventory));
  });
}

void Profiler::measureRoutes(const std::optional<Job>& job) {
  State& state = *state_;
  if (!job || state.stopped) return takeTurn();
  state.routes = std::make_unique<PlanRunner>(state.worker);
  connect(state.routes.get(), &PlanRunner::failed, this, &Profiler::failed);
  connect(state.routes.get(), &PlanRunner::finished, this, [this] {
    state_->stage = State::Stage::studying;
    Q_EMIT routesMeasured();
    addRuns(state_->notes, state_->routes->runs());
    takeTurn();
  });
  try {
    state.routes->start(*job);
    state.stage = State::Stage::measuring;
  } catch (const InputError& error) {
    Q_EMIT failed(error);
    takeTurn();
  }
}

void Profiler::takeTurn() {
  State& state = *state_;
  const std::size_t done = state.notes.turns.size();
  if (state.stopped || done >= state.turns()) return finish();
  Launch launch = state.launch;
  launch.traceFile = state.folderOfTurns.emplace().filePath("turn");
  launch.detail = format::Detail::counts;
  launch.boost = state.tried;
  launch.boost.fixes = state.ways.at(wayOfTurn(done, state.ways.size()));
  const auto note = [&state, fixes = launch.boost.fixes, file = launch.traceFile] {
    const Trace run = readTrace(file);
    if (state.stopped) return;
    state.notes.turns.push_back({fixes, run.wall, run.status.value_or(0), run.fixes});
  };
  try {
    runProgram(launch, [this, note](int) {
      Q_EMIT progressed();
      inBackground(note, [this] { takeTurn(); });
    });
    state.stage = State::Stage::trying;
    state.turnsBegun = done + 1;
  } catch (const InputError& error) {
    Q_EMIT failed(error);
    finish();
  }
}

void Profiler::finish() {
  State& state = *state_;
  try {
    if (!state.notes.runs.empty() || !state.notes.turns.empty())
      saveNotes(state.launch.traceFile, state.notes);
  } catch (const InputError& error) {
    Q_EMIT failed(error);
  }
  state.ticks.stop();
  state.lock.reset();
  state.stage = State::Stage::idle;
  Q_EMIT finished();
}

void Profiler::runProgram(const Launch& launch, const std::function<void(int)>& then) {
  state_->program = std::make_unique<TracedProgram>(launch);
  connect(state_->program.get(), &TracedProgram::printed, this, &Profiler::printed);
  connect(state_->program.get(), &TracedProgram::finished, this, then);
}

void Profiler::inBackground(const std::function<void()>& work, const std::function<void()>& then) {
  state_->pool.start([this, work, then] {
    std::function<void()> next = then;
    try {
      work();
    } catch (const std::exception& error) {
      next = [this, problem = InputError(error.what())] {
        Q_EMIT failed(problem);
        finish();
      };
    }
    QMetaObject::invokeMethod(this, next);
  });
}

void Profiler::stop() {
  State& state = *state_;
  state.tried = {};
  state.stopped = state.stage != State::Stage::tracing;
  if (state.program) state.program->stop();
  if (state.routes) state.routes->stop();
}

bool Profiler::running() const { return state_->stage != State::Stage::idle; }

bool Profiler::measuresRoutes() const { return state_->stage == State::Stage::measuring; }

JobProgress Profiler::progress() const {
  const State& state = *state_;
  switch (state.stage) {
    case State::Stage::tracing:
      return {0, "The program has run for " + formatWait(Millis(state.clock.elapsed()))};
    case State::Stage::measuring: return state.routes->progress();
    case State::Stage::trying:
      return {static_cast<double>(state.turnsBegun - 1) /
                  static_cast<double>(state.ways.size() * turnsOfEach),
              fmt::format("With and without fixes: run {} of {}", state.turnsBegun,
                          state.ways.size() * turnsOfEach)};
    default: return {0, "Reading the trace"};
  }
}

}  // namespace clferry::trace
