#pragma once

#include "ui/charts/plot.hpp"

namespace clferry {

inline constexpr double barTextGap = 7;

/// A bar with its interval and its limit, or the dots of many runs; then its text.
void paintBarRow(QPainter& painter, const Plot& plot, const TimeAxis& x, double row,
                 const Bar& bar);

}  // namespace clferry
