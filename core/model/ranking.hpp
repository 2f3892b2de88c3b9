#pragma once

#include <span>
#include <vector>

#include "core/model/results.hpp"

namespace clferry {

/// Sorts the cases into groups, and gives each measured case its place in its group. A case shares
/// the place of a faster one unless the one comparison calls it slower.
std::vector<Group> groupAndRank(std::span<Result> cases);

}  // namespace clferry
