#pragma once

#include <string>

#include "core/trace/report.hpp"

namespace clferry {

/// The answer, for the terminal. `baseline` may be null.
std::string traceText(const trace::Report& report, const trace::Report* baseline);

}  // namespace clferry
