#pragma once

#include <string>
#include <vector>

#include "core/analysis/results/results.hpp"

namespace clferry {

/// One sentence that a run's figures show, and the rows that show it.
struct Finding {
  std::string text;
  std::vector<std::size_t> cases;
  // For its card. Any of them may be empty.
  std::string headline{};  ///< With the gain: "Pinned memory: 3.2× faster".
  std::string cause{};
  std::string next{};

  bool operator==(const Finding&) const = default;
};

/// The few that matter most, in order: failures and noise, then the causes with the largest effect.
/// Every comparison in them is the one of statistics.hpp. Each group's leader is in findings.hpp.
std::vector<Finding> rankedFindings(const Results& results, const DeviceInfo& device);

}  // namespace clferry
