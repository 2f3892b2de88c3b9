#pragma once

#include "core/analysis/charts/chart_data.hpp"

namespace clferry {

/// Turns a chart of many runs into one of how they are spread, with one run marked among them.
ChartData asSpread(ChartData chart, const std::string& markedRun);

}  // namespace clferry
