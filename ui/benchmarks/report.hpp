#pragma once

#include <functional>
#include <string>

#include "core/analysis/charts/chart_overlay.hpp"

namespace clferry {

/// One self-contained HTML page on the runs: their circumstances, findings, tables and charts, and
/// how each compares with the baseline. `breathe` is called between charts. Needs a QApplication.
std::string reportOn(NamedRuns runs, Focus focus, const std::function<void()>& breathe = [] {});

}  // namespace clferry
