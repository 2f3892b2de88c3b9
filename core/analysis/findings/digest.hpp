#pragma once

#include "core/analysis/findings/finding_rules.hpp"

namespace clferry {

/// All that is said of a finished run: its ranked findings, then the leader of each group that the
/// user asked for.
std::vector<Finding> digestOf(const Results& results, const DeviceInfo& device);

}  // namespace clferry
