#pragma once

#include "core/engine/benchmark.hpp"

namespace clferry {

/// Every benchmark. The window, the terminal, the exports and the tests all go by this list.
Benchmarks allBenchmarks();

}  // namespace clferry
