#include "core/trace/profiler.hpp"

#include <QElapsedTimer>
#include <QTemporaryDir>
#include <QThreadPool>

#include <fmt/format.h>

#include "core/devices/device_scan.hpp"
#include "core/files/privacy.hpp"
#include "core/files/write_lock.hpp"
#include "core/supervisor/plan_runner.hpp"
#include "core/system/cores.hpp"
#include "core/trace/launching/site_names.hpp"
#include "core/trace/savings.hpp"

namespace clferry::trace {
namespace {

bool couldGainByStaging(const Trace& trace) {
  return usableCores() >= fewestCoresForStaging &&
         std::any_of(trace.devices.begin() + 1, trace.devices.end(),
                     [](const Device& device) { return !device.sharesHostMemory; });
}

}  // namespace

struct Profiler::State {
  enum class Stage : std::uint8_t { idle, tracing, studying, measuring, trying };

  QString worker;
  Launch launch;
  Staging trial = Staging::off;
  bool stagingIsInVain = false;
  Stage stage = Stage::idle;
  std::atomic<bool> stopped = false;
  std::size_t turnsBegun = 0;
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
};

Profiler::Profiler(QString worker) : state_(std::make_unique<State>()) {
  state_->worker = std::move(worker);
  connect(&state_->ticks, &QTimer::timeout, this, &Profiler::progressed);
}

Profiler::~Profiler() { state_->stopped = true; }

void Profiler::start(Launch launch, Staging trial) {
  State& state = *state_;
  if (trial != Staging::off && launch.streams == Launch::Streams::shared) {
    launch.streams = Launch::Streams::noInput;
  }
  state.lock.emplace(launch.traceFile);
  state.notes.command = withoutMedicalNames(launch.command, launch.folder);
  state.launch = std::move(launch);
  state.trial = trial;
  runProgram(state.launch, [this](int status) {
    state_->stage = State::Stage::studying;
    if (status < 0) state_->trial = Staging::off;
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
      [&state, mayStage = state.trial == Staging::whereItGains] {
        const Trace trace = readTrace(state.launch.traceFile);
        const std::string& left = state.program->leftRunning();
        if (!left.empty() && !trace.calls.empty()) state.notes.notices.push_back(left);
        if (trace.calls.empty() && (trace.processes == 0 || !left.empty()))
          state.notes.whyEmpty = state.program->likelyCauses();
        if (mayStage && !couldGainByStaging(trace)) {
          state.stagingIsInVain = true;
          state.notes.notices.emplace_back(
              "Staging was not tried, since it cannot gain here: it needs a device with memory of "
              "its own, and a host with 4 cores or more.");
        }
        state.notes.sites = siteNames(trace, state.stopped);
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

// The order is plain, staged, staged, plain and so on, so that a drift falls on both alike.
void Profiler::takeTurn() {
  State& state = *state_;
  const std::size_t done = state.notes.turns.size();
  if (state.stopped || state.trial == Staging::off || state.stagingIsInVain || done == turnsOfTrial)
    return finish();
  const bool staged = (done + 1) / 2 % 2 == 1;
  Launch launch = state.launch;
  launch.traceFile = state.folderOfTurns.emplace().filePath("turn");
  launch.detail = format::Detail::counts;
  launch.staging = staged ? state.trial : Staging::off;
  const auto note = [&state, staged, file = launch.traceFile] {
    const Trace run = readTrace(file);
    if (state.stopped) return;
    state.notes.turns.push_back(
        {staged, run.wall, run.status.value_or(0), run.staged().calls, run.staged().bytes});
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
  state.trial = Staging::off;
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
      return {
          static_cast<double>(state.turnsBegun - 1) / turnsOfTrial,
          fmt::format("With and without staging: run {} of {}", state.turnsBegun, turnsOfTrial)};
    default: return {0, "Reading the trace"};
  }
}

}  // namespace clferry::trace
