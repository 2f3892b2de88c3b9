#pragma once

#include <vector>

#include "ui/charts/plot.hpp"

namespace clferry {

struct LineEnd {
  QPointF point;
  QString label;
  QColor colour;
};

/// In place of a legend: names each line at its own height, moved just enough to keep names apart.
Overlay namesAtEnds(const Plot& plot, std::vector<LineEnd> ends);

}  // namespace clferry
