#include "core/user_kernel/why/what_ifs/what_if.hpp"

#include <set>

#include "core/user_kernel/planning/configurations.hpp"

namespace clferry::user {
namespace {

std::size_t givenCaseOf(const Tuning& tuning, const KernelFile& file) {
  const Case& baseline = tuning.at(tuning.baseline.value()).spec;
  Configuration named = baseline.configuration.value();
  named.local = firstNamedGroup(file, named, baseline.settings.shape.size);
  const auto found = std::ranges::find_if(tuning.results.cases, [&](const Result& each) {
    return !named.local.empty() && each.spec.configuration == named && each.wall;
  });
  return found == tuning.results.cases.end() ? *tuning.baseline : found->caseIndex;
}

WhatIf whatIfOf(const Result& result, const Results& results, const Run& run) {
  WhatIf whatIf{result.spec.configuration.value()};
  const Result& given = results.cases.front();
  if (result.failed() || result.outcome == Outcome::unsupported) {
    whatIf.status = result.outcome.value();
    whatIf.reason = result.reason;
  }
  // Only a whole round has had its result checked.
  if (!result.wall || !given.wall || run.records()[result.caseIndex].rounds.empty()) return whatIf;
  const Estimate& time = result.wall->timing.estimate;
  whatIf = {whatIf.configuration, Outcome::ok, "", time, compare(given.wall->timing.estimate, time),
            result.error};
  whatIf.launch = result.variant;
  if (const Result& last = results.cases.back(); !last.spec.configuration && last.wall)
    whatIf.overRival = compare(last.wall->timing.estimate, time);
  return whatIf;
}

}  // namespace

WhatIfBasis::WhatIfBasis(const Tuning& tuning, const KernelFile& file)
    : plan(tuning.run->plan()),
      given(tuning.at(givenCaseOf(tuning, file))),
      best(tuning.at(tuning.winner.value_or(given.caseIndex)).spec.configuration.value()) {
  std::set<std::vector<std::size_t>> groups;
  for (const std::size_t row : tuning.rows) {
    const Result& result = tuning.at(row);
    if (!result.wall) continue;
    if (result.spec.configuration) groups.insert(result.spec.configuration->local);
    if (!result.spec.configuration && !rival) rival = result.spec;
  }
  groupsWereTuned = groups.size() > 4;
}

Plan whatIfPlan(const WhatIfBasis& basis, std::span<const Configuration> configurations,
                bool withRival) {
  Plan plan = basis.plan;
  plan.conditions.previews = false;
  plan.cases = {basis.given.spec};
  for (const Configuration& each : configurations) {
    Case& added = plan.cases.emplace_back(basis.given.spec);
    added.configuration = each;
    added.benchmark.label =
        describe(rewriteOf(each).value(), basis.description().launches.front().range.size());
  }
  if (withRival && basis.rival) plan.cases.push_back(*basis.rival);
  return plan;
}

void takeResults(std::vector<WhatIf>& whatIfs, const Run& run) {
  const Results results = resultsOf(run);
  const auto worth = [](const WhatIf& each) {
    return std::pair(each.ratio(), each.status != Outcome::cancelled);
  };
  for (WhatIf& known : whatIfs) {
    std::optional<WhatIf> best;
    bool disproved = false;
    for (const Result& result : std::span(results.cases).subspan(1)) {
      const auto& configuration = result.spec.configuration;
      if (!configuration || nameOf(rewriteOf(*configuration).value()) != nameOf(known.rewrite()))
        continue;
      const WhatIf measured = whatIfOf(result, results, run);
      disproved = disproved || (result.failed() && configuration == known.configuration);
      if (!best || worth(measured) > worth(*best)) best = measured;
    }
    const bool hadInterval = known.gain && known.gain->interval;
    if (best &&
        (!known.gain || disproved || (best->gain && (best->gain->interval || !hadInterval))))
      known = *best;
  }
  std::ranges::stable_sort(whatIfs, std::greater(), worth);
}

}  // namespace clferry::user
