#pragma once

#include <span>
#include <vector>

#include "core/analysis/results/results.hpp"

namespace clferry {

/// "Upload, reused objects, offset 4": what a case does, whatever its frame.
std::string jobOf(const Case& spec);

/// Sorts the cases into groups, and ranks each group up to its first case that has no interval. A
/// case shares the place of those before it unless the comparison calls it slower than any of them.
std::vector<Group> groupAndRank(std::span<Result> cases);

/// The group's case of the plain route that a result declares. Null if it has none.
const Result* baselineIn(const Group& group, const Result& result, std::span<const Result> cases);

/// Whether it holds only routes with a host-pointer flag, and the plain ones to compare them with.
bool comparesFlags(const Group& group, std::span<const Result> cases);

}  // namespace clferry
