#include "core/run/supervisor/plan_runner.hpp"

namespace clferry {

void PlanRunner::start(Job job, Supervisor::Pictures pictures) {
  job_ = std::move(job);
  pictures_ = pictures;
  startNext();
  connect(&ticks_, &QTimer::timeout, this, [this] {
    if (job_.outOfTime(*runs_.back())) supervisor_->stop();
    Q_EMIT progressed();
  });
  ticks_.start(std::chrono::milliseconds(250));
}

void PlanRunner::stop() {
  if (!running()) return;
  stopped_ = true;
  supervisor_->stop();
}

void PlanRunner::startNext() {
  auto plan = job_.nextPlan(runs_);
  if (!plan) return;
  supervisor_ =
      std::make_unique<Supervisor>(worker_, std::move(*plan), job_.image, pictures_, job_.data);
  supervisor_->extendWith(job_.moreRounds);
  connect(supervisor_.get(), &Supervisor::happened, this, &PlanRunner::save);
  connect(supervisor_.get(), &Supervisor::happened, this, &PlanRunner::runChanged);
  // Queued, since the supervisor is replaced in response.
  connect(supervisor_.get(), &Supervisor::finished, this, &PlanRunner::finishRun,
          Qt::QueuedConnection);
  Q_EMIT runStarted(runs_.emplace_back(supervisor_->run()));
  supervisor_->start();
}

// A full disk must not cost the results.
void PlanRunner::save(const Event& event) {
  try {
    if (save_) save_(event);
  } catch (const InputError& error) {
    Q_EMIT failed(error);
  }
}

void PlanRunner::finishRun() {
  Q_EMIT runFinished(*runs_.back());
  supervisor_.reset();
  try {
    if (!stopped_) startNext();
  } catch (const InputError& error) {
    Q_EMIT failed(error);
  }
  if (running()) return;
  ticks_.stop();
  save_ = {};
  Q_EMIT finished();
}

}  // namespace clferry
