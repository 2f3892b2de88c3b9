#pragma once

#include "core/analysis/findings/finding_rules.hpp"

namespace clferry {

/// What made a route faster or slower in this run, the largest effect first.
std::vector<Finding> causesIn(const Results& results, const DeviceInfo& device);

}  // namespace clferry
