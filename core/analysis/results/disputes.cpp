#include "core/analysis/results/disputes.hpp"

namespace clferry {

bool baselineIsDisputed(const Plan& plan, std::span<const Result> cases) {
  const auto baseline = std::ranges::find_if(
      cases, [](const Result& each) { return each.spec.configuration && each.wall; });
  if (!plan.kernel || baseline == cases.end()) return false;
  std::size_t agreeing = 0;
  std::size_t disagreeing = 0;
  for (const Result& each : cases) {
    if (!each.spec.configuration ||
        each.spec.configuration->defines != baseline->spec.configuration.value().defines)
      continue;
    agreeing += each.wall ? 1U : 0U;
    disagreeing += each.againstBaseline ? 1U : 0U;
  }
  return disagreeing > (std::ranges::any_of(plan.kernel->launches, &user::Launch::usesLocalMemory)
                            ? 0
                            : agreeing);
}

}  // namespace clferry
