#pragma once

#include "core/user_kernel/why/what_ifs/what_if.hpp"

// What a real program has chosen for its kernel, tried in other ways. These are guesses, and the
// check of their results drops the wrong ones.
namespace clferry::user {

/// Larger and smaller ones, for a kernel that loops over its data.
std::vector<Configuration> otherRanges(const WhatIfBasis& basis);

/// Each -D that is a power of two, doubled and halved, with each way in which the groups and the
/// range may follow it.
std::vector<Configuration> otherOptions(const WhatIfBasis& basis);

}  // namespace clferry::user
