#pragma once

#include <cstdint>
#include <vector>

#include "core/trace/trace.hpp"

namespace clferry::trace {

/// Calls that the program makes from one place in its own code, with one function and one kernel.
/// Where a stack shows no line of the user's, the place is that of the call itself.
using Step = std::uint32_t;

/// For each call: its step, from 1. A call that gives a device no work, and does not wait for all
/// of a queue's, has 0, since libraries make those whenever it suits them.
std::vector<Step> stepsOf(const Trace& trace);

}  // namespace clferry::trace
