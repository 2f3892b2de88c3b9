#pragma once

#include <string>

#include "core/trace/report.hpp"

namespace clferry {

/// One HTML page that needs no other file: the bar, the verdict, the findings, the comparison, the
/// timeline and the tables. `baseline` may be null. Needs a QApplication, but not its thread.
std::string traceReport(const trace::Activity& activity, const trace::Report& report,
                        const trace::Report* baseline);

}  // namespace clferry
