#pragma once

#include "core/benchmarks/parts/host_array.hpp"

namespace clferry {

struct StreamPlan {
  std::size_t inFlight = framesInFlight;
  Storage storage = Storage::pinned;
  bool withKernel = true;
};

/// What a stream does with a volume.
std::unique_ptr<Route> inSlabs(const Setup& setup, StreamPlan plan);

}  // namespace clferry
