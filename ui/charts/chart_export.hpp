#pragma once

#include <QImage>
#include <functional>

#include "core/analysis/charts/chart_data.hpp"
#include "core/storage/file_kind.hpp"

class QIODevice;

// Charts on a white ground, whatever the window looks like. Without a size, they are 1800 pixels
// wide and as high as suits them. Text grows with the size.
namespace clferry {

/// Reads `WxH`. Throws InputError for a size that cannot hold a chart, or that is past the limit.
QSize parseChartSize(std::string_view text);

QImage chartImage(const ChartData& chart, QSize size = {});
void writeChartSvg(QIODevice& out, const ChartData& chart, QSize size = {});

/// Draws it now, as a PNG or an SVG, or takes its data for a CSV. Any thread may then write it.
std::function<void(QIODevice&)> chartWriter(const ChartData& chart, FileKind kind, QSize size = {});

}  // namespace clferry
