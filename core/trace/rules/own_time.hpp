#pragma once

#include <functional>

#include "core/trace/rules/rules.hpp"

// The host's time in calls that a change would take away.
namespace clferry::trace {

/// Whether one line of a script, or the next, made both calls.
bool areOfOneStatement(const Trace& trace, const Call& first, const Call& second);

/// The time in these calls, which are in order, and in a library's own work between two of them.
Spans timeInCalls(const Evidence& evidence, const Places& calls);

/// All that goes with some builds.
struct Builds {
  Places calls;     ///< Also those that make and release their programs and kernels.
  Spans time;       ///< Also that in which the driver prepares the kernels.
  Millis saving{};  ///< Also a binding's own work, on lines that do nothing but build.
};

/// `builds` are in order. `isOfThose` says whether a launch's program is one of them.
Builds withAllOfBuilds(const Evidence& evidence, const Places& builds,
                       const std::function<bool(const Call&)>& isOfThose);

/// The builds with the source, headers and options of an earlier one, and all that goes with them.
std::pair<Places, Builds> repeatedBuilds(const Evidence& evidence);

}  // namespace clferry::trace
