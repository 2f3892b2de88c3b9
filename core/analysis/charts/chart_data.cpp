#include "core/analysis/charts/chart_data.hpp"

#include <fmt/format.h>

#include "core/analysis/charts/chart_parts.hpp"

namespace clferry {
namespace {

constexpr std::size_t mostCurves = 24;
constexpr std::size_t mostRoutesInSweep = 12;

Bars comparison(const Results& results, std::size_t chosen) {
  Bars bars;
  for (const std::size_t index : shownCases(results, chosen, mostBars)) {
    const Result& result = results.cases[index];
    bars.push_back(barInJob(subjectOf(result, results), result, results));
    bars.back().chosen = index == chosen;
  }
  return bars;
}

Curves convergence(const Run& run, const Results& results, std::size_t chosen) {
  auto shown = shownCases(results, chosen, mostCurves);
  std::ranges::sort(shown);
  Curves curves;
  for (const std::size_t index : shown) {
    if (!results.cases[index].wall) continue;
    curves.push_back(
        {subjectOf(results.cases[index], results), runningMean(run.records()[index].samples.wall)});
  }
  return curves;
}

void addSweep(ChartData& chart, const Results& results, std::size_t chosen) {
  auto own = sweepAround(chosen, results);
  if (!own) own = sweepAround(results.groups.front().cases.front(), results);
  if (!own) return;
  const Sweep& sweep = *own;
  chart.title = titleOf(chart.kind, sweep.title);
  RateCurves curves;
  std::string rateless;
  for (const SweptRoute& route : sweep.routes) {
    RateCurve curve = rateCurve(route, results);
    if (!curve.points.empty()) {
      curves.push_back(std::move(curve));
    } else if (!route.cases.empty()) {
      rateless += (rateless.empty() ? "" : ", ") + curve.subject.label;
    }
  }
  chart.note = sweep.finding.empty() ? "" : sweep.finding + " ";
  chart.note += "Bands are 95% intervals; by each name are its fitted peak and latency.";
  if (curves.size() > mostRoutesInSweep) {
    std::ranges::sort(curves, std::greater{},
                      [](const RateCurve& curve) { return curve.points.back().rate.gbPerSecond; });
    chart.note +=
        fmt::format(" The fastest {} of {} routes are shown.", mostRoutesInSweep, curves.size());
    curves.resize(mostRoutesInSweep);
  }
  if (!rateless.empty()) chart.note += " Zero copy, so without a rate: " + rateless + ".";
  if (!curves.empty()) chart.content = curves;
}

StreamQueues timeline(const Run& run, const Results& results, std::size_t chosen) {
  const Result* stream = streamNear(run, results, chosen);
  StreamQueues queues;
  for (const Result& result : results.cases) {
    if (stream == nullptr || !result.wall || result.spec.settings != stream->spec.settings)
      continue;
    addQueues(queues, subjectOf(result, results), run.records()[result.caseIndex]);
  }
  return queues;
}

}  // namespace

bool planHas(ChartKind kind, const Results& results) {
  if (kind == ChartKind::sweep) return hasSweep(results);
  return kind != ChartKind::timeline ||
         std::ranges::any_of(results.cases, [](const Result& result) {
           return result.spec.benchmark.path == Path::stream;
         });
}

ChartData chartOf(ChartKind kind, const Run& run, const Results& results, std::size_t chosen) {
  ChartData chart{kind, {}, describe(run), {}};
  if (chosen >= results.cases.size()) return chart;
  const Result& result = results.cases[chosen];
  const Record& record = run.records()[chosen];
  const Subject subject = subjectOf(result, results);
  chart.title = titleOf(kind, subject.label);
  switch (kind) {
    case ChartKind::comparison:
      chart.note = noteOn(chart.content.emplace<Bars>(comparison(results, chosen)), results);
      break;
    case ChartKind::convergence:
      if (auto curves = convergence(run, results, chosen); !curves.empty()) chart.content = curves;
      break;
    case ChartKind::distribution:
      if (result.wall)
        chart.content = Histograms{histogramOf(subject, record.samples.wall, result.wall->timing)};
      break;
    case ChartKind::phases:
      if (result.wall) chart.content = phaseBars(subject, record, result);
      break;
    case ChartKind::sweep: addSweep(chart, results, chosen); break;
    case ChartKind::timeline:
      chart.note =
          "A block is a command, with its frame's number. Blocks in one column ran at once.";
      if (auto queues = timeline(run, results, chosen); !queues.empty()) chart.content = queues;
      break;
  }
  return chart;
}

std::size_t defaultChoice(const Results& results) {
  for (const Group& group : results.groups) {
    if (results.cases[group.cases.front()].wall) return group.cases.front();
  }
  return 0;
}

}  // namespace clferry
