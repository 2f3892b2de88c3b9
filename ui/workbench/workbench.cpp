#include "ui/workbench/workbench.hpp"

#include <QElapsedTimer>
#include <utility>

#include "core/model/empty_run.hpp"
#include "core/model/errors.hpp"
#include "core/model/results/result_text.hpp"
#include "core/system/host.hpp"
#include "ui/labels.hpp"

namespace clferry {

using namespace std::chrono_literals;

Workbench::Workbench(QString worker) : survey_(std::move(worker)) {
  redraw_.setSingleShot(true);
  connect(&redraw_, &QTimer::timeout, this, &Workbench::refresh);
}

void Workbench::openRuns(const QStringList& paths, Earlier earlier) {
  if (paths.isEmpty()) return;
  const auto opened = std::make_shared<std::vector<NamedRun>>();
  for (const QString& path : paths) {
    errands_.start([path, opened] {
      std::ranges::move(clferry::openRuns(path), std::back_inserter(*opened));
    });
  }
  const auto show = [this, opened, earlier] {
    if (running()) throw InputError("a run is going on; stop it before you open another");
    if (opened->empty()) return;
    for (const NamedRun& each : *opened) {
      for (const std::string& problem : each.run->problems()) tell(problem);
    }
    runs_.add(std::move(*opened), earlier);
    tellOfAnotherRun();
  };
  errands_.start([] {}, show);
}

void Workbench::showRun(std::size_t index) {
  runs_.show(index);
  tellOfAnotherRun();
}

void Workbench::setBaseline(std::size_t index) {
  runs_.setBaseline(index);
  tellOfAnotherRun();
}

void Workbench::closeRun() {
  if (running() || runs_.shown() == nullptr) return;
  runs_.closeShown();
  tellOfAnotherRun();
}

void Workbench::choose(std::size_t caseIndex) {
  runs_.choose(caseIndex);
  Q_EMIT changed();
}

void Workbench::tellOfAnotherRun() {
  Q_EMIT runReplaced();
  Q_EMIT changed();
}

void Workbench::tell(std::string_view problem) { Q_EMIT errands_.problem(asSentence(problem)); }

std::vector<NamedRun> Workbench::snapshot() const {
  std::vector<NamedRun> runs(runs_.all().begin(), runs_.all().end());
  if (running()) {
    runs.back() = NamedRun(std::make_shared<const Run>(*supervisor_->run()));
    nameRuns(runs);
  }
  return runs;
}

void Workbench::start(const Choices& choices, const Frame& image, Earlier earlier) {
  if (running()) return;
  errands_.attempt([&] {
    measuredImage_ = image;
    std::deque<Plan> plans;
    for (const DeviceInfo& device : devicesOf(choices, survey_.inventory())) {
      plans.push_back(makePlan(requestOf(choices, survey_.catalog(), device, measuredImage_),
                               survey_.catalog(), device, thisMachine().memory));
    }
    waiting_ = std::move(plans);
    errands_.attempt([&] { archive_.emplace(titleOf(choices, waiting_.front())); });
    beforeStart_ = runs_;
    startNext(earlier);
  });
}

void Workbench::startNext(Earlier earlier) {
  supervisor_ = std::make_unique<Supervisor>(survey_.worker(), std::move(waiting_.front()),
                                             measuredImage_, Supervisor::Pictures::wholeFrames);
  waiting_.pop_front();
  problemsTold_ = 0;
  redraw_.setInterval(300ms);
  connect(supervisor_.get(), &Supervisor::happened, this, &Workbench::record);
  connect(supervisor_.get(), &Supervisor::finished, this, &Workbench::finish, Qt::QueuedConnection);
  Q_EMIT runningChanged(true);
  runs_.add({NamedRun(supervisor_->run())}, earlier);
  tellOfAnotherRun();
  supervisor_->start();
}

void Workbench::stop() {
  waiting_.clear();
  if (running()) supervisor_->stop();
}

void Workbench::record(const Event& event) {
  if (archive_) errands_.attempt([&] { archive_->append(event); });
  if (std::holds_alternative<WarmSamples>(event)) beforeStart_ = {};
  if (!redraw_.isActive()) redraw_.start();
}

void Workbench::refresh() {
  redraw_.stop();
  QElapsedTimer cost;
  cost.start();
  runs_.updateLast();
  Q_EMIT changed();
  const auto& problems = runs_.all().back().run->problems();
  while (problemsTold_ < problems.size()) tell(problems[problemsTold_++]);
  // The window must not disturb what it measures, so a costly redraw comes less often.
  redraw_.setInterval(std::clamp<std::chrono::milliseconds>(cost.elapsed() * 30ms, 300ms, 2000ms));
}

void Workbench::finish() {
  supervisor_.reset();
  refresh();
  if (const auto failures = failuresOf(runs_.all().back().results); !failures.empty())
    tell(failures);
  if (!waiting_.empty()) errands_.attempt([&] { startNext(Earlier::kept); });
  if (running()) return;
  if (OpenRuns before = std::exchange(beforeStart_, {});
      before.shown() != nullptr && stoppedEmpty(*runs_.all().back().run)) {
    runs_ = std::move(before);
    tellOfAnotherRun();
    tell("the run was stopped before its first sample, so what was open before is back");
  }
  archive_.reset();
  measuredImage_ = {};
  Q_EMIT runningChanged(false);
}

}  // namespace clferry
