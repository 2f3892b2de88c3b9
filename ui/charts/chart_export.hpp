#pragma once

#include <QImage>

#include "core/charts/chart_data.hpp"

class QIODevice;

// Charts on a white ground, whatever the window looks like. Without a size, they are 1800 pixels
// wide and as high as suits them. Text grows with the size.
namespace clferry {

/// Reads `WxH`. Throws InputError for a size that cannot hold a chart, or that is past the limit.
QSize parseChartSize(std::string_view text);

QImage chartImage(const ChartData& chart, QSize size = {});
void writeChartPng(QIODevice& out, const ChartData& chart, QSize size = {});
void writeChartSvg(QIODevice& out, const ChartData& chart, QSize size = {});

}  // namespace clferry
