#pragma once

#include "core/model/chart_data.hpp"

class QIODevice;

namespace clferry {

/// The chart on a white ground, 1800 pixels wide, whatever the window looks like.
void writeChartPng(QIODevice& out, const ChartData& chart);

}  // namespace clferry
