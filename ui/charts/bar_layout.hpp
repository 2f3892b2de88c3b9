#pragma once

#include "ui/charts/plot.hpp"

namespace clferry {

/// The bars that there is room for, with their places. Rows count down from 0.
struct BarLayout {
  struct Heading {
    double row = 0;
    QString job;
    QString timed;
    QString scale;  ///< What the full width stands for, where that differs from job to job.
  };

  /// `logarithmic` bars share one axis. Others have one for each kind of job.
  BarLayout(const Bars& all, double rowsThatFit, bool logarithmic);

  /// Whether it is a later run's bar for the case of the bar above. Those stand close together.
  [[nodiscard]] bool continuesCluster(std::size_t bar) const;

  Bars bars;
  std::vector<double> rows;
  std::vector<TimeAxis> axes;  ///< Of each bar.
  std::vector<Heading> headings;
  bool ownScales = false;
  std::size_t leftOut = 0;
};

}  // namespace clferry
