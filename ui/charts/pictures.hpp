#pragma once

#include "core/analysis/charts/chart_data.hpp"
#include "core/analysis/charts/diagram.hpp"
#include "core/report/document.hpp"

class QImage;

// Pictures for a report. They need a QApplication, and are empty where there is nothing to draw.
namespace clferry {

report::Picture pictureOf(const QImage& image, std::string words);
report::Picture pictureOf(const ChartData& chart);
report::Picture pictureOf(const Diagram& diagram);

}  // namespace clferry
