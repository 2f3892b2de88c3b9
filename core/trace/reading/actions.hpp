#pragma once

#include <string_view>

#include "core/trace/trace.hpp"

namespace clferry::trace {

/// What the OpenCL function of that name does.
Action actionOf(std::string_view function);

}  // namespace clferry::trace
