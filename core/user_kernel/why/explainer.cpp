#include "core/user_kernel/why/explainer.hpp"

#include "core/user_kernel/why/what_ifs/candidates.hpp"

namespace clferry::user {
namespace {

/// Enough to choose among rewrites, and for an interval.
bool hasThreeRoundsOfEach(const Run& run) {
  return std::ranges::all_of(
      run.records(), [](const Record& each) { return each.end || each.rounds.size() >= 3; });
}

}  // namespace

Explainer::Explainer(QString worker) : worker_(std::move(worker)) {
  connect(&ticks_, &QTimer::timeout, this, &Measurement::progressed);
}

void Explainer::start(const PreparedKernel& kernel, const Tuning& tuning, Depth depth,
                      std::optional<Millis> timeLeft) {
  depth_ = depth;
  image_ = kernel.image;
  data_ = kernel.data;
  if (timeLeft) end_ = Clock::now() + std::chrono::duration_cast<Clock::duration>(*timeLeft);
  const WhatIfBasis& basis = why_.emplace(Why{{tuning, kernel.file}}).basis;
  if (depth == Depth::withWhatIfs) {
    auto [whatIfs, toMeasure] = candidatesFor(basis);
    why_->whatIfs = std::move(whatIfs);
    candidates_ = std::move(toMeasure);
  }
  counting_ =
      std::make_unique<Counting>(worker_, CountOrder{basis.plan, basis.given.spec, image_, data_});
  connect(counting_.get(), &Counting::finished, this, [this](const Counted& counted) {
    why_->counted = counted;
    counting_.release()->deleteLater();
    startNextStage();
  });
  ticks_.start(std::chrono::milliseconds(250));
}

void Explainer::stop() {
  if (!running() || std::exchange(stopped_, true)) return;
  if (runner_) return runner_->stop();
  counting_.reset();
  why_->counted = {.whyNot = "Nothing is counted, since the run was stopped."};
  startNextStage();
}

JobProgress Explainer::progress() const {
  const auto index = static_cast<std::size_t>(stage_);
  const double within = runner_ && runner_->running() ? runner_->progress().fraction : 0;
  return {(static_cast<double>(index) + within) / static_cast<double>(Stage::done),
          std::string(names("Counting in Oclgrind", "Measuring the device's limits",
                            "Trying rewrites", "Trying the best rewrites in other groups",
                            "Measuring the best rewrites again", "")
                          .at(index))};
}

void Explainer::startNextStage() {
  while (stage_ != Stage::done) {
    const bool ends = stopped_ || depth_ == Depth::countsOnly || (end_ && Clock::now() >= *end_);
    stage_ = ends ? Stage::done : static_cast<Stage>(static_cast<int>(stage_) + 1);
    try {
      if (auto plan = planOfStage()) {
        measure(std::move(*plan));
        break;
      }
    } catch (const InputError& error) {
      stopped_ = true;
      Q_EMIT failed(error);
    }
  }
  Q_EMIT changed();
  if (running()) return;
  ticks_.stop();
  Q_EMIT finished();
}

std::optional<Plan> Explainer::planOfStage() const {
  const WhatIfBasis& basis = why().basis;
  if (stage_ == Stage::limits && !why().counted.value().launches.empty())
    return limitsPlan(basis.plan, basis.given.bytes);
  std::vector<Configuration> chosen;
  if (stage_ == Stage::rewrites) chosen = candidates_;
  if (stage_ == Stage::launches) chosen = otherLaunchesOf(why().whatIfs, basis);
  if (stage_ == Stage::finals) chosen = finalistsOf(why().whatIfs);
  if (chosen.empty()) return std::nullopt;
  Plan plan = whatIfPlan(basis, chosen, stage_ == Stage::finals);
  // With a count, none is dropped before it has a fair interval.
  if (stage_ == Stage::finals) plan.conditions.iterations = plan.conditions.iterations.value_or(40);
  return plan;
}

std::optional<Explainer::Clock::time_point> Explainer::endOfStage() const {
  if (!end_ || stage_ == Stage::limits || stage_ == Stage::finals) return end_;
  const Clock::time_point now = Clock::now();
  return now + (*end_ - now) * (stage_ == Stage::rewrites ? 6 : 5) / 10;
}

void Explainer::measure(Plan plan) {
  const bool searches = stage_ == Stage::rewrites || stage_ == Stage::launches;
  const bool mayEndEarly = searches && !plan.conditions.iterations;
  Job job = jobOf({std::move(plan)});
  if (stage_ != Stage::limits) {
    job.image = image_;
    job.data = data_;
  }
  job.outOfTime = [mayEndEarly, end = endOfStage()](const Run& run) {
    return (end && Clock::now() >= *end) || (mayEndEarly && hasThreeRoundsOfEach(run));
  };
  auto runner = std::make_unique<PlanRunner>(worker_);
  runner->start(std::move(job));
  runner_ = std::move(runner);
  connect(runner_.get(), &Measurement::finished, this, [this] {
    take(*runner_->runs().back());
    runner_.release()->deleteLater();
    startNextStage();
  });
}

void Explainer::take(const Run& run) {
  if (stage_ == Stage::limits) {
    why_->limits = limitsIn(run);
  } else {
    takeResults(why_->whatIfs, run);
  }
}

}  // namespace clferry::user
