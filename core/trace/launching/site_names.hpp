#pragma once

#include <atomic>

#include "core/trace/trace.hpp"

namespace clferry::trace {

/// Fills the notes' `sites` and `places`, for each native site whose module knows the line or the
/// function. A site in OpenCL's C++ bindings has the name of its caller. It gives up on the rest
/// after some seconds, or once `cancelled` is set.
void nameSites(const Trace& trace, Notes& notes, const std::atomic<bool>& cancelled);

}  // namespace clferry::trace
