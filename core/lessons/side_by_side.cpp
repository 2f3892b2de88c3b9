#include "core/lessons/side_by_side.hpp"

#include <fmt/format.h>

namespace clferry {

SideBySide chartsOfBoth(const LessonChart& wanted, const LessonRun& left, const LessonRun& right) {
  SideBySide both{{left.chart(wanted), right.chart(wanted)}, {}};
  auto& [first, second] = both.charts;
  if (std::holds_alternative<Bars>(first.content) && std::holds_alternative<Bars>(second.content)) {
    first.beside = std::get<Bars>(second.content);
    second.beside = std::get<Bars>(first.content);
    both.caveat = "Both charts have the same scales.";
  } else {
    both.caveat = "Each chart has its own scale, so compare the numbers and not the lengths.";
  }
  const Shape onLeft = left.run->plan().pictured;
  const Shape onRight = right.run->plan().pictured;
  if (onLeft != onRight) {
    both.caveat += fmt::format(" The frames differ: {} on the left, and {} on the right.",
                               describe(onLeft), describe(onRight));
  }
  return both;
}

}  // namespace clferry
