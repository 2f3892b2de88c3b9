// What a table or a chart says of its run.

#include <fmt/format.h>

#include "core/base/wording.hpp"
#include "core/run/run.hpp"

namespace clferry {

std::string describeFrame(const Plan& plan) {
  const bool oneShape = std::ranges::all_of(plan.cases, [&](const Case& each) {
    return each.role == Role::reference || each.settings.shape == plan.pictured;
  });
  const bool onePixel = std::ranges::all_of(plan.cases, [&](const Case& each) {
    return each.settings.shape.pixel == plan.pictured.pixel;
  });
  std::string text = plan.conditions.imageName.empty() ? "phantom" : plan.conditions.imageName;
  if (oneShape) return describe(plan.pictured) + " " + text;
  return onePixel ? fmt::format("{} {}", name(plan.pictured.pixel), text) : text;
}

std::string describe(const Run& run) {
  const Conditions& conditions = run.plan().conditions;
  auto text = run.plan().device.name + " · " + describeFrame(run.plan());
  if (run.stopped() || !run.finished())
    return text + (run.stopped() ? " · stopped early" : " · so far");
  if (!conditions.iterations) return text;
  const bool extended =
      std::ranges::any_of(run.records(), [](auto& each) { return each.untilRound > 0; });
  return text + " · " + countOf(*conditions.iterations, "iteration") + (extended ? " or more" : "");
}

}  // namespace clferry
