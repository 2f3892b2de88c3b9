#include "clferry/runner.hpp"

#include <condition_variable>
#include <mutex>

#include "core/benchmarks/list.hpp"
#include "core/engine/opencl/device_query.hpp"
#include "core/engine/runner.hpp"
#include "library/boundary.hpp"
#include "library/request.hpp"
#include "library/results.hpp"

namespace clferry::v1 {

std::vector<Benchmark> listBenchmarks() {
  std::vector<Benchmark> list;
  for (const BenchmarkInfo& info : catalogOf(allBenchmarks()))
    list.push_back({info.key, info.sentence});
  return list;
}

struct Runner::State {
  State(const Plan& plan, OnProgress callback)
      : onProgress(std::move(callback)), run(RunStarted{{}, {}, {}, plan}) {}

  void take(const Event& event) {
    if (std::holds_alternative<Heartbeat>(event) || std::holds_alternative<Picture>(event)) return;
    std::unique_lock lock(mutex);
    run.apply(event);
    const bool last = run.finished();
    const double done = last ? 1 : run.progress().fraction;
    lock.unlock();
    try {
      if (onProgress && !thrown) onProgress(done);
    } catch (...) {
      thrown = std::current_exception();
      stop.request_stop();
    }
    lock.lock();
    over = last;
    if (over) ended.notify_all();
  }

  OnProgress onProgress;
  std::stop_source stop;
  std::exception_ptr thrown;  ///< By `onProgress`. Only the run's thread has it until it is over.
  std::mutex mutex;           ///< For `run` and `over`.
  Run run;
  bool over = false;
  std::condition_variable ended;
  std::optional<clferry::Runner> runner;  ///< Last, so that its thread ends before the rest goes.
};

Runner::Runner(const Request& request, OnProgress onProgress) {
  guarded([&] {
    Benchmarks benchmarks = allBenchmarks();
    Assignment assignment = assignmentOf(request, catalogOf(benchmarks), surveyDevices());
    state_ = std::make_unique<State>(assignment.plan, std::move(onProgress));
    state_->runner.emplace(std::move(benchmarks), std::move(assignment), state_->stop.get_token(),
                           std::bind_front(&State::take, state_.get()));
  });
}

// The thread must end while `state_` is whole, since `onProgress` may call this object.
Runner::~Runner() {
  stop();
  state_->runner->wait();
}

void Runner::stop() { state_->stop.request_stop(); }

std::vector<Result> Runner::results() const {
  const std::scoped_lock lock(state_->mutex);
  return resultsOutside(state_->run);
}

std::vector<Result> Runner::wait() {
  std::unique_lock lock(state_->mutex);
  state_->ended.wait(lock, [this] { return state_->over; });
  if (state_->thrown) std::rethrow_exception(state_->thrown);
  return resultsOutside(state_->run);
}

}  // namespace clferry::v1
