#include "core/analysis/findings/digest.hpp"

#include <fmt/format.h>

#include "core/analysis/findings/findings.hpp"
#include "core/base/wording.hpp"

namespace clferry {
namespace {

/// The phase in which the slowest ranked case of the group loses most against the fastest.
std::string whereTimeIsLost(const Group& group, const Results& results) {
  const Result& first = results.cases[group.cases.front()];
  const Result* last = &first;
  for (const std::size_t index : group.cases) {
    if (results.cases[index].rank) last = &results.cases[index];
  }
  if (!first.rank || last->rank.value().place == first.rank->place || last->phases.size() < 2)
    return {};
  const auto timeIn = [&](const Phase& phase) {
    return first.phases.contains(phase) ? first.phases.at(phase) : Millis();
  };
  const auto& [phase, time] = *std::ranges::max_element(
      last->phases, {}, [&](const auto& each) { return each.second - timeIn(each.first); });
  return fmt::format("The slowest, {}, loses most in the phase {}: {} against {}.",
                     inQuotes(last->label), inQuotes(inWords(phase.name)), formatTime(time),
                     timeIn(phase) > Millis() ? formatTime(timeIn(phase)) : "none");
}

}  // namespace

std::vector<Finding> digestOf(const Results& results, const DeviceInfo& device) {
  std::vector<Finding> findings = rankedFindings(results, device);
  for (const Group& group : results.groups) {
    const std::string leader = group.role == Role::chosen ? findingFor(group, results) : "";
    if (leader.empty()) continue;
    findings.push_back({leader, group.cases, group.title, whereTimeIsLost(group, results)});
  }
  return findings;
}

}  // namespace clferry
