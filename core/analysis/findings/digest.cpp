#include "core/analysis/findings/digest.hpp"

#include <fmt/format.h>

#include "core/analysis/findings/findings.hpp"
#include "core/base/wording.hpp"

namespace clferry {
namespace {

/// The phase in which a case loses most against the fastest.
std::string lossOf(const Result& slow, const Result& fastest) {
  const auto timeIn = [&](const Phase& phase) {
    return fastest.phases.contains(phase) ? fastest.phases.at(phase) : Millis();
  };
  const auto& [phase, time] = *std::ranges::max_element(
      slow.phases, {}, [&](const auto& each) { return each.second - timeIn(each.first); });
  return fmt::format("{} loses most in the phase {}: {} against {}.", inQuotes(slow.label),
                     inQuotes(inWords(phase.name)), formatTime(time),
                     timeIn(phase) > Millis() ? formatTime(timeIn(phase)) : "none");
}

/// Of the first case that is beaten, which the group's sentence names, and of the slowest.
std::string whereTimeIsLost(const Group& group, const Results& results) {
  const std::vector field = rivalsIn(group, results);
  std::vector<std::string> losses;
  for (const Result* each : field) {
    if (each->rank.value().place != field.front()->rank.value().place && each->phases.size() > 1)
      losses.push_back(lossOf(*each, *field.front()));
  }
  if (losses.empty()) return {};
  return losses.size() == 1 ? losses.front() : losses.front() + " " + losses.back();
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
