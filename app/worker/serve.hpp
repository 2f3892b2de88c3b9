#pragma once

#include <span>

#include "core/engine/benchmark.hpp"

namespace clferry {

/// The whole of a worker, as core/run/protocol.hpp describes it. Returns the exit status.
int serve(const Benchmarks& benchmarks, std::span<char* const> arguments);

}  // namespace clferry
