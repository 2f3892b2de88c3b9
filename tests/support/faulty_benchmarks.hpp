#pragma once

#include "core/benchmarks/parts/declare.hpp"

namespace clferry::test {

/// The real benchmarks, and a `faulty/` family that does what bad drivers do.
Benchmarks withFaultyBenchmarks();

}  // namespace clferry::test
