#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/analysis/results/sweep.hpp"

namespace clferry {

enum class ChartKind : std::uint8_t {
  comparison,
  convergence,
  distribution,
  phases,
  sweep,
  timeline
};
constexpr auto namesOf(ChartKind) {
  return names("comparison", "convergence", "distribution", "phases", "sweep", "timeline");
}

/// The case that a bar or a curve stands for.
struct Subject {
  std::size_t colour = 0;
  std::string caseId;
  std::string label;
  std::string run{};  ///< Its name, in a chart of several.

  bool operator==(const Subject&) const = default;
};

/// What a colour stands for: the run if there are several, else the route or the phase.
inline const std::string& seriesName(const Subject& subject) {
  return subject.run.empty() ? subject.label : subject.run;
}

/// The medians of one case in many runs.
struct Spread {
  struct Member {
    std::string run;
    Millis median{};
    bool marked = false;
  };
  std::vector<Member> runs;
  Interval<Millis> middleHalf;
};

struct Bar {
  Subject subject;
  std::optional<Estimate> estimate;
  std::optional<Millis> limit;     ///< What the case would take at the best copy's rate.
  std::string text;                ///< Stands at the bar's end.
  std::optional<Spread> spread{};  ///< The estimate is then the median of the runs.
  std::string job{};               ///< Its group's title. Each job has a heading.
  std::string timed{};             ///< What the bars of that job time.
  Millis firstUse{};               ///< The part of the bar that is the reading of the result.
  bool chosen = false;
  std::string kind{};  ///< Its job without the settings. Bars of one kind share a scale.
  std::string name{};  ///< Its label under a heading, which has the settings.
  std::optional<std::size_t> caseIndex{};  ///< What a click on it chooses.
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
  std::string counts = "Samples";
};

/// One route's rate across sizes.
struct RateCurve {
  struct Point {
    Size size;
    Bytes frameBytes = 0;
    Rate rate;
    std::optional<Interval<Rate>> interval;
  };
  Subject subject;  ///< The route's first case.
  std::vector<Point> points;
  std::optional<Fit> fit;
};

/// What one queue of one stream did.
struct StreamQueue {
  Subject subject;
  std::string name;
  std::vector<QueuedCommand> commands;
};

using RateCurves = std::vector<RateCurve>;
using Histograms = std::vector<Histogram>;
using StreamQueues = std::vector<StreamQueue>;
using Bars = std::vector<Bar>;
using Curves = std::vector<Curve>;

/// All that a chart shows. Its picture and its CSV are both made from this.
struct ChartData {
  ChartKind kind = ChartKind::comparison;
  std::string title;
  std::string subtitle;
  std::variant<std::monostate, Bars, Curves, RateCurves, StreamQueues, Histograms> content;
  std::string note{};                 ///< What the chart shows, in a sentence or two.
  std::vector<Subject> legend{};      ///< The runs, where only their colours tell them apart.
  std::optional<bool> logarithmic{};  ///< Of the axis of times or rates. Unset, the data decide.
  Bars beside{};  ///< Those of a chart that stands next to this one, and shares its scale.
};

/// Distribution and phases show the chosen case. Comparison and convergence show every case that
/// the user asked for, or the chosen case's group if that would be too many to read.
/// Sweep and timeline show the chosen case with those of its job, or else the first that have one.
ChartData chartOf(ChartKind kind, const Run& run, const Results& results, std::size_t chosen);

/// A sweep needs several sizes, and a timeline a stream.
bool planHas(ChartKind kind, const Results& results);

/// The case that charts show until one is chosen: the first in the table that has samples.
std::size_t defaultChoice(const Results& results);

}  // namespace clferry
