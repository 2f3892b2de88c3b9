#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/model/results.hpp"

namespace clferry {

enum class ChartKind : std::uint8_t { comparison, convergence, distribution, phases };
constexpr auto namesOf(ChartKind) {
  return names("comparison", "convergence", "distribution", "phases");
}

/// The case that a bar or a curve stands for. Its index also picks its colour.
struct Subject {
  std::size_t caseIndex = 0;
  std::string caseId;
  std::string label;

  bool operator==(const Subject&) const = default;
};

struct Bar {
  Subject subject;
  std::optional<Estimate> estimate;
  std::optional<Millis> limit;  ///< What the case would take at the best copy's rate.
  std::string text;             ///< Stands at the bar's end.
  bool startsGroup = false;     ///< It is not ranked against the bars above it.
};

struct Curve {
  struct Point {
    std::size_t iterations = 0;
    Millis mean{};
  };
  Subject subject;
  std::vector<Point> points;
};

struct Histogram {
  struct Bin {
    Interval<Millis> times;
    std::size_t samples = 0;
  };
  Subject subject;
  std::vector<Bin> bins;
  std::optional<Bin> tail;  ///< The slowest samples, which would squeeze all the others.
  Timing timing;
};

using Bars = std::vector<Bar>;
using Curves = std::vector<Curve>;

/// All that a chart shows. Its picture and its CSV are both made from this.
struct ChartData {
  ChartKind kind = ChartKind::comparison;
  std::string title;
  std::string subtitle;
  std::variant<std::monostate, Bars, Curves, Histogram> content;
};

/// Distribution and phases show the chosen case. Comparison and convergence show every case that
/// the user asked for, or the chosen case's group if that would be too many to read.
ChartData chartOf(ChartKind kind, const Run& run, const Results& results, std::size_t chosen);

/// The case that charts show until one is chosen: the first in the table that has samples.
std::size_t defaultChoice(const Results& results);

}  // namespace clferry
