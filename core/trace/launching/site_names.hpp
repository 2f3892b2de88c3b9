#pragma once

#include <atomic>
#include <span>

#include "core/trace/trace.hpp"

namespace clferry::trace {

/// "blur.cpp:41, in sendFrame", for each site of which addr2line knows the line or the function.
/// It gives up on the rest after some seconds, or once `cancelled` is set.
std::map<Id, std::string> siteNames(std::span<const Site> sites,
                                    const std::atomic<bool>& cancelled);

}  // namespace clferry::trace
