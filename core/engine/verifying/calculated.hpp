#pragma once

#include "core/engine/thread_pool.hpp"
#include "core/engine/verifying/expectation.hpp"

namespace clferry {

/// How far a calculated pixel may be from the reference, in a frame whose values span `range`.
double allowedError(const Expectation& expected, Interval<double> range);

/// Compares every channel of every pixel with the double-precision reference.
Check checkCalculated(const Frame& result, const Frame& source, const Expectation& expected,
                      ThreadPool& threads);

}  // namespace clferry
