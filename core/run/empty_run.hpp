#pragma once

#include <algorithm>

#include "core/run/run.hpp"

namespace clferry {

inline bool hasNoSamples(const Run& run) {
  return std::ranges::all_of(run.records(),
                             [](const Record& each) { return each.samples.empty(); });
}

/// Whether it was stopped before its first warm sample. Such a run takes the place of no other.
inline bool stoppedEmpty(const Run& run) { return run.stopped() && hasNoSamples(run); }

}  // namespace clferry
