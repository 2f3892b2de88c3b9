#include "core/advice/advisor.hpp"

#include <fmt/format.h>

#include "core/base/system/host.hpp"
#include "core/base/wording.hpp"
#include "core/user_kernel/report/tuning_text.hpp"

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
    return pass_ ? pass_->outOfTime(run, elapsed()) : tuning_.value().outOfTime(run);
  };
  return {std::bind_front(&Advisor::nextPlan, this), tuning_ ? tuning_->image : std::move(image),
          outOfTime, std::bind_front(&Advisor::progress, this),
          tuning_ ? tuning_->data : user::Data()};
}

std::vector<Run> Advisor::passesAmong(const Runs& runs) const {
  std::vector<Run> passes;
  for (std::size_t i = tuning_ ? 1 : 0; i < runs.size(); ++i) passes.push_back(*runs[i]);
  return passes;
}

std::optional<Plan> Advisor::nextPlan(const Runs& runs) {
  if (tuning_ && runs.empty()) return tuning_->nextPlan(runs);
  if (tuning_ && runs.size() == 1 && !takeWinner(runs.front())) return std::nullopt;
  const std::vector passes = passesAmong(runs);
  pass_ = advice::nextPass(candidates_.plan, passes, elapsed(), question_.timeAllowed());
  passNumber_ = passes.size() + 1;
  return pass_ ? std::optional(pass_->plan) : std::nullopt;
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
  if (!pass_) return {run.progress().fraction, "Tuning your kernel · " + progressOf(run).text};
  const double fraction = std::min(elapsed() / question_.timeAllowed(), 1.0);
  return {fraction, fmt::format("Pass {}: {} · at most {} left", passNumber_,
                                countOf(pass_->plan.cases.size(), "route"),
                                formatWait(question_.timeAllowed() * (1 - fraction)))};
}

advice::Answer Advisor::answer(const Runs& runs, bool stopped) const {
  const std::vector passes = passesAmong(runs);
  advice::Answer answer = advice::answerFrom(question_, candidates_, passes, stopped);
  if (tuning_ && !runs.empty()) answer.kernelVerdict = verdictOf(user::Tuning(runs.front()));
  if (passes.empty()) answer.leftOut.clear();
  return answer;
}

}  // namespace clferry
