#pragma once

#include "core/lessons/worksheet.hpp"

namespace clferry {

/// One chart of a lesson for two runs. Bars have one order and one scale.
struct SideBySide {
  std::array<ChartData, 2> charts;
  std::string caveat;  ///< What would mislead someone who compares the two, if anything.
};

SideBySide chartsOfBoth(const LessonChart& wanted, const LessonRun& left, const LessonRun& right);

}  // namespace clferry
