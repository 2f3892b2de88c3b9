#pragma once

#include <vector>

#include "ui/charts/plot.hpp"

namespace clferry {

struct Line {
  QList<QPointF> points;  ///< As positions on the axes.
  QString label;
  std::size_t colour = 0;
};

using TipOnPoint = std::function<std::vector<Detail>(std::size_t line, std::size_t point)>;

/// In place of a legend, names each line at its own height, moved just enough to keep names apart.
/// The tip is that of the nearest point.
Overlay plotLines(const Plot& plot, const std::vector<Line>& lines, const TipOnPoint& tip);

}  // namespace clferry
