#pragma once

#include <atomic>

#include "core/trace/trace.hpp"

namespace clferry::trace {

/// "blur.cpp:41, in sendFrame", for each site whose module knows the line or the function. A site
/// in OpenCL's C++ bindings has the name of its caller. It gives up on the rest after some seconds,
/// or once `cancelled` is set.
std::map<Id, std::string> siteNames(const Trace& trace, const std::atomic<bool>& cancelled);

}  // namespace clferry::trace
