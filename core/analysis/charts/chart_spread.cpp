#include "core/analysis/charts/chart_spread.hpp"

#include <cmath>

#include <fmt/format.h>

#include "core/analysis/charts/chart_parts.hpp"
#include "core/base/overloaded.hpp"
#include "core/base/wording.hpp"

namespace clferry {
namespace {

// Numbers of route colours.
constexpr std::size_t blue = 0;
constexpr std::size_t orange = 1;
constexpr std::size_t grey = 6;

Nanos wholeNanos(Millis time) { return std::chrono::round<Nanos>(time); }

/// Neighbouring bars of one case, or of one of its phases, become one.
Bars spreadOf(const Bars& bars, const std::string& marked) {
  Bars rows;
  for (const Bar& bar : bars) {
    if (rows.empty() || rows.back().subject.caseId != bar.subject.caseId ||
        rows.back().subject.label != bar.subject.label) {
      rows.push_back({{blue, bar.subject.caseId, bar.subject.label},
                      {},
                      {},
                      "no figures",
                      {},
                      bar.job,
                      bar.timed,
                      {},
                      bar.chosen,
                      bar.kind,
                      bar.name,
                      bar.caseIndex});
    }
    if (!bar.estimate) continue;
    auto& spread = rows.back().spread;
    if (!spread) spread.emplace();
    spread->runs.push_back({bar.subject.run, bar.estimate->median, bar.subject.run == marked});
  }
  for (Bar& row : rows) {
    if (!row.spread) continue;
    std::vector<Nanos> times;
    times.reserve(row.spread->runs.size());
    for (const Spread::Member& each : row.spread->runs) times.push_back(wholeNanos(each.median));
    row.estimate = {median(times)};
    row.spread->middleHalf = {quantile(times, 0.25), quantile(times, 0.75)};
    row.text = fmt::format("{} · {}", formatTime(median(times)), countOf(times.size(), "run"));
  }
  return rows;
}

Histogram spreadOf(const Histograms& histograms) {
  std::vector<Nanos> medians;
  for (const Histogram& each : histograms)
    medians.push_back(wholeNanos(each.timing.estimate.median));
  const Subject& any = histograms.front().subject;
  const Timing timing = timingOf(medians, std::array{medians.size()}).value();
  Histogram spread = histogramOf({blue, any.caseId, any.label}, medians, timing);
  spread.counts = "Runs";
  return spread;
}

/// The marked run's curve, and those of the median, the best and the worst run at each of its
/// points. `placeOf` tells which points belong together, and a lower `costOf` is better.
template <class Line>
std::vector<Line> envelopeOf(const std::vector<Line>& lines, const std::string& marked,
                             auto placeOf, auto costOf) {
  const auto own =
      std::ranges::find(lines, marked, [](const Line& each) { return each.subject.run; });
  const Line& model = own == lines.end() ? lines.front() : *own;
  std::vector<Line> drawn;
  for (const auto& [label, colour] :
       {std::pair("Fastest run", grey), {"Median run", blue}, {"Slowest run", grey}}) {
    drawn.emplace_back().subject = {colour, model.subject.caseId, model.subject.label, label};
  }
  for (const auto& point : model.points) {
    std::vector<typename Line::Point> column;
    for (const Line& line : lines) {
      const auto found = std::ranges::find(line.points, std::invoke(placeOf, point), placeOf);
      if (found != line.points.end()) column.push_back(*found);
    }
    // Where most runs have ended, the rest are not the class.
    if (column.size() * 2 < lines.size() && !drawn[0].points.empty()) continue;
    std::ranges::sort(column, {}, costOf);
    drawn[0].points.push_back(column.front());
    drawn[1].points.push_back(column[column.size() / 2]);
    drawn[2].points.push_back(column.back());
  }
  drawn.push_back(model);
  drawn.back().subject.colour = orange;
  return drawn;
}

}  // namespace

ChartData asSpread(ChartData chart, const std::string& markedRun) {
  using Content = decltype(chart.content);
  chart.content = std::visit(
      Overloaded{
          [&](const Bars& bars) -> Content {
            chart.legend = {{orange, {}, {}, markedRun}};
            return spreadOf(bars, markedRun);
          },
          [&](const Histograms& histograms) -> Content {
            chart.title = histograms.front().subject.label + ": how the runs' medians are spread";
            return Histograms{spreadOf(histograms)};
          },
          [&](const Curves& curves) -> Content {
            return envelopeOf(curves, markedRun, &Curve::Point::iterations, &Curve::Point::mean);
          },
          [&](const RateCurves& curves) -> Content {
            return envelopeOf(curves, markedRun, &RateCurve::Point::frameBytes,
                              [](const auto& point) { return -point.rate.gbPerSecond; });
          },
          [&](const StreamQueues& queues) -> Content {
            chart.note = "Of so many runs, the baseline and the one in the table are shown.";
            return queues;
          },
          [](const auto& other) -> Content { return other; }},
      chart.content);
  return chart;
}

}  // namespace clferry
