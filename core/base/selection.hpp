#pragma once

#include <span>
#include <vector>

#include "core/base/units.hpp"

// Picks from a long series of times without sorting it.
namespace clferry {

/// Every so many of the times, so that there are at most `most`.
std::vector<Nanos> thinned(std::span<const Nanos> times, std::size_t most);

/// The time that would stand at `rank` if they were sorted, interpolated between two neighbours.
Millis timeAtRank(std::span<const Nanos> times, double rank);

}  // namespace clferry
