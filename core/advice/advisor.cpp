#include "core/advice/advisor.hpp"

#include <fmt/format.h>

#include "core/base/wording.hpp"
#include "core/system/host.hpp"

namespace clferry {
namespace {

std::vector<Run> copiesOf(const Runs& runs) {
  std::vector<Run> copies;
  for (const auto& run : runs) copies.push_back(*run);
  return copies;
}

}  // namespace

Advisor::Advisor(advice::Question question, const Catalog& catalog, const DeviceInfo& device)
    : question_(std::move(question)),
      candidates_(advice::candidatesFor(question_, catalog, device, thisMachine().memory)) {}

Job Advisor::job(Frame image) {
  const auto nextPlan = [this](const Runs& heats) {
    heat_ = advice::nextHeat(candidates_.plan, copiesOf(heats), elapsed(), question_.timeAllowed());
    heatNumber_ = heats.size() + 1;
    return heat_ ? std::optional(heat_->plan) : std::nullopt;
  };
  return {nextPlan, std::move(image),
          [this](const Run& run) { return heat_.value().outOfTime(run, elapsed()); },
          [this](const Run&) { return progress(); }};
}

// By the time that is allowed. The answer may come sooner.
JobProgress Advisor::progress() const {
  const double fraction = std::min(elapsed() / question_.timeAllowed(), 1.0);
  return {fraction, fmt::format("Heat {}: {} · at most {} left", heatNumber_,
                                countOf(heat_.value().plan.cases.size(), "route"),
                                formatWait(question_.timeAllowed() * (1 - fraction)))};
}

advice::Answer Advisor::answer(const Runs& heats, bool stopped) const {
  return advice::answerFrom(question_, candidates_, copiesOf(heats), stopped);
}

}  // namespace clferry
