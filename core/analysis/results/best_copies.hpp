#pragma once

#include <span>

#include "core/analysis/results/results.hpp"

namespace clferry {

/// Gives each of a run's cases its limit, from the best copy on its path. One that has moved
/// nothing is marked as zero copy, and loses its rate and its limit.
void holdAgainstCopies(std::span<Result> cases);

}  // namespace clferry
