#include "core/analysis/findings/digest.hpp"

#include "core/analysis/findings/findings.hpp"

namespace clferry {

std::vector<Finding> digestOf(const Results& results, const DeviceInfo& device) {
  std::vector<Finding> findings = rankedFindings(results, device);
  for (const Group& group : results.groups) {
    const std::string leader = group.role == Role::chosen ? findingFor(group, results) : "";
    if (!leader.empty()) findings.push_back({group.title + ": " + leader, group.cases});
  }
  return findings;
}

}  // namespace clferry
