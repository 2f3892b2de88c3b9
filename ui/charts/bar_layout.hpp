#pragma once

#include "ui/charts/plot.hpp"

namespace clferry {

/// The places of a chart's bars and headings. Rows count down from 0.
struct BarLayout {
  struct Heading {
    double row = 0;
    QString job;
    QString timed;
  };

  /// Logarithmic bars share one axis. Others have one for each kind of job, which also holds the
  /// bars of the chart beside this one. A heading has one line or two.
  BarLayout(const ChartData& chart, int headingLines);

  /// Whether it is a later run's bar for the case of the bar above. Those stand close together.
  [[nodiscard]] bool continuesCluster(std::size_t bar) const;

  Bars bars;
  std::vector<double> rows;
  std::vector<TimeAxis> axes;  ///< Of each bar.
  std::vector<Heading> headings;
  bool ownScales = false;
};

}  // namespace clferry
