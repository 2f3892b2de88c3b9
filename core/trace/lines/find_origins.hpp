#pragma once

#include "core/trace/trace.hpp"

namespace clferry::trace {

/// Gives each site its origin, from the notes and its callers. Its text becomes the user's
/// line, or else the library's public function, where either is known.
void findOrigins(Trace& trace);

}  // namespace clferry::trace
