#pragma once

#include <span>

#include "core/trace/replay/bench.hpp"

// The changes that are worth trying on a launch. Only a run can show that one is right.
namespace clferry::trace {

/// Other ranges and groups, and swapped axes, the likeliest first. They are the same each time.
std::vector<tuning::Change> shapeChanges(Bench& bench);

/// The change, with each assumed whole number as a constant. Nothing if there is no such.
std::optional<tuning::Change> withConstants(tuning::Change change, Bench& bench,
                                            std::span<const tuning::Assumption> assumptions);

}  // namespace clferry::trace
