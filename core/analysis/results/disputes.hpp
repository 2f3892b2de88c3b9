#pragma once

#include "core/analysis/results/results.hpp"

namespace clferry {

/// Whether the result of the user's kernel follows its local size so much that the baseline cannot
/// be trusted: most other sizes with its defines disagree with it, or any does and the kernel has
/// local memory. None of its configurations is then ranked.
bool baselineIsDisputed(const Plan& plan, std::span<const Result> cases);

}  // namespace clferry
