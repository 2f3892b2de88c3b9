#include "ui/benchmarks/run_store.hpp"

#include <QElapsedTimer>

#include "core/analysis/results/result_text.hpp"
#include "core/base/errors.hpp"
#include "core/run/empty_run.hpp"
#include "core/storage/run_file.hpp"

namespace clferry {

using namespace std::chrono_literals;

RunStore::RunStore(TaskQueue& tasks) : tasks_(&tasks) {
  redraw_.setSingleShot(true);
  connect(&redraw_, &QTimer::timeout, this, &RunStore::refresh);
}

void RunStore::openRuns(const QStringList& paths, Earlier earlier) {
  if (paths.isEmpty()) return;
  const auto opened = std::make_shared<std::vector<NamedRun>>();
  for (const QString& path : paths) {
    tasks_->start([path, opened] {
      std::ranges::move(clferry::openRuns(path), std::back_inserter(*opened));
    });
  }
  const auto show = [this, opened, earlier] {
    if (running()) throw InputError("a run is going on; stop it before you open another");
    if (opened->empty()) return;
    for (const NamedRun& each : *opened) {
      for (const std::string& problem : each.run->problems()) tasks_->report(problem);
    }
    rearrange([&](OpenRuns& runs) { runs.add(std::move(*opened), earlier); });
  };
  tasks_->start([] {}, show);
}

void RunStore::choose(std::size_t caseIndex) {
  runs_.choose(caseIndex);
  Q_EMIT changed();
}

void RunStore::rearrange(const std::function<void(OpenRuns&)>& change) {
  change(runs_);
  Q_EMIT runReplaced();
  Q_EMIT changed();
}

std::vector<NamedRun> RunStore::snapshot() const {
  std::vector<NamedRun> runs(runs_.all().begin(), runs_.all().end());
  if (running()) {
    runs.back().run = std::make_shared<const Run>(*runs.back().run);
    runs.back().results = resultsOf(*runs.back().run);
  }
  return runs;
}

void RunStore::follow(const PlanRunner& runner, Earlier earlier) {
  beforeStart_ = runs_;
  connect(&runner, &PlanRunner::runStarted, this,
          [this, earlier](const std::shared_ptr<const Run>& run) {
            problemsTold_ = 0;
            redraw_.setInterval(300ms);
            rearrange([&](OpenRuns& runs) {
              runs.add({NamedRun(run)}, running() ? Earlier::kept : earlier);
              setRunning(true);
            });
          });
  connect(&runner, &PlanRunner::runChanged, this, [this](const Event& event) {
    if (std::holds_alternative<WarmSamples>(event)) beforeStart_ = {};
    if (!redraw_.isActive()) redraw_.start();
  });
  connect(&runner, &PlanRunner::runFinished, this, [this] {
    refresh();
    if (const auto failures = failuresOf(runs_.all().back().results); !failures.empty())
      tasks_->report(failures);
  });
  connect(&runner, &PlanRunner::finished, this, &RunStore::finishMeasuring);
}

void RunStore::finishMeasuring() {
  if (OpenRuns before = std::exchange(beforeStart_, {});
      before.shown() != nullptr && stoppedEmpty(*runs_.all().back().run)) {
    rearrange([&](OpenRuns& runs) { runs = std::move(before); });
    tasks_->report("the run was stopped before its first sample, so what was open before is back");
  }
  setRunning(false);
}

void RunStore::setRunning(bool running) {
  if (std::exchange(running_, running) != running) Q_EMIT runningChanged(running);
}

void RunStore::refresh() {
  redraw_.stop();
  QElapsedTimer cost;
  cost.start();
  runs_.updateLast();
  Q_EMIT changed();
  const auto& problems = runs_.all().back().run->problems();
  while (problemsTold_ < problems.size()) tasks_->report(problems[problemsTold_++]);
  // The window must not disturb what it measures, so a costly redraw comes less often.
  redraw_.setInterval(std::clamp<std::chrono::milliseconds>(cost.elapsed() * 30ms, 300ms, 2000ms));
}

}  // namespace clferry
