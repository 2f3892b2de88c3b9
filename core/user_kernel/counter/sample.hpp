#pragma once

#include <array>
#include <cstddef>
#include <vector>

namespace clferry::user {

using GroupSides = std::array<std::size_t, 3>;

/// The work-groups to simulate, as short rows of groups that a CPU would run one after another.
/// Any first few rows are spread over the range. The border is left out where there is an inside,
/// since few of a launch's groups lie on it.
std::vector<std::vector<GroupSides>> sampleOfGroups(GroupSides groups, GroupSides local);

}  // namespace clferry::user
