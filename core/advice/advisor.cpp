#include "core/advice/advisor.hpp"

#include <fmt/format.h>

#include "core/base/wording.hpp"
#include "core/kernel/report/tuning_text.hpp"
#include "core/system/host.hpp"

namespace clferry {

Advisor::Advisor(advice::Question question, Catalog catalog, const DeviceInfo& device,
                 const std::optional<user::PreparedKernel>& kernel)
    : question_(std::move(question)), catalog_(std::move(catalog)) {
  if (kernel) {
    advice::includeKernel(question_, {kernel->file.description, kernel->data});
    question_.request.useImage(kernel->imageName, kernel->shape);
    Plan plan = tuningPlan(*kernel, {}, catalog_, device);
    std::erase_if(plan.cases, [](const Case& each) { return !each.configuration; });
    tuning_ = tuningJob({plan}, *kernel);
  }
  candidates_ = advice::candidatesFor(question_, catalog_, device, thisMachine().memory);
}

Job Advisor::job(Frame image) {
  const auto outOfTime = [this](const Run& run) {
    return heat_ ? heat_->outOfTime(run, elapsed()) : tuning_.value().outOfTime(run);
  };
  return {std::bind_front(&Advisor::nextPlan, this), tuning_ ? tuning_->image : std::move(image),
          outOfTime, std::bind_front(&Advisor::progress, this),
          tuning_ ? tuning_->data : user::Data()};
}

std::vector<Run> Advisor::heatsAmong(const Runs& runs) const {
  std::vector<Run> heats;
  for (std::size_t i = tuning_ ? 1 : 0; i < runs.size(); ++i) heats.push_back(*runs[i]);
  return heats;
}

std::optional<Plan> Advisor::nextPlan(const Runs& runs) {
  if (tuning_ && runs.empty()) return tuning_->nextPlan(runs);
  if (tuning_ && runs.size() == 1 && !takeWinner(runs.front())) return std::nullopt;
  const std::vector heats = heatsAmong(runs);
  heat_ = advice::nextHeat(candidates_.plan, heats, elapsed(), question_.timeAllowed());
  heatNumber_ = heats.size() + 1;
  return heat_ ? std::optional(heat_->plan) : std::nullopt;
}

bool Advisor::takeWinner(const std::shared_ptr<const Run>& tuned) {
  const user::Tuning tuning(tuned);
  if (!tuning.winner) return false;
  const Result& winner = tuning.at(*tuning.winner);
  advice::TunedKernel& kernel = question_.kernel.value();
  kernel.configuration = winner.spec.configuration.value();
  kernel.parameters = winner.parameters;
  kernel.time = winner.wall.value().timing.estimate.median;
  candidates_ =
      advice::candidatesFor(question_, catalog_, tuned->plan().device, thisMachine().memory);
  start_ = AwakeClock::now();
  return true;
}

// By the time that is allowed. The answer may come sooner.
JobProgress Advisor::progress(const Run& run) const {
  if (!heat_) return {run.progress().fraction, "Tuning your kernel · " + progressOf(run).text};
  const double fraction = std::min(elapsed() / question_.timeAllowed(), 1.0);
  return {fraction, fmt::format("Pass {}: {} · at most {} left", heatNumber_,
                                countOf(heat_->plan.cases.size(), "route"),
                                formatWait(question_.timeAllowed() * (1 - fraction)))};
}

advice::Answer Advisor::answer(const Runs& runs, bool stopped) const {
  const std::vector heats = heatsAmong(runs);
  advice::Answer answer = advice::answerFrom(question_, candidates_, heats, stopped);
  if (tuning_ && !runs.empty()) answer.kernelVerdict = verdictOf(user::Tuning(runs.front()));
  if (heats.empty()) answer.leftOut.clear();
  return answer;
}

}  // namespace clferry
