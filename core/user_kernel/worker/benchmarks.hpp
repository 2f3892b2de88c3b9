#pragma once

#include "core/engine/benchmark.hpp"

namespace clferry::user {

/// The list, with a benchmark for each key under which the assignment runs the user's kernel. It
/// replaces any other of that key. The assignment loses the pictures that would say nothing.
Benchmarks withKernel(Benchmarks list, Assignment& assignment);

/// The assignment's first case, with no guard zones, which would hide an overrun from a simulator.
CaseFinished launchOnce(const Assignment& assignment, const DeviceInfo& simulator);

}  // namespace clferry::user
