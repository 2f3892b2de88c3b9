#include "core/analysis/charts/chart_overlay.hpp"

#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/analysis/charts/chart_parts.hpp"
#include "core/analysis/charts/chart_spread.hpp"
#include "core/base/wording.hpp"

namespace clferry {
namespace {

/// One case as one of the runs measured it.
struct Instance {
  const Record* record;
  const Result* result;
  const NamedRun* owner;
  Subject subject;
};

/// In each run that has the case, under the name that it has in the run in focus.
std::vector<Instance> instancesOf(const Result& wanted, NamedRuns runs, Focus focus) {
  const Subject common = subjectOf(wanted, runs[focus.run].results);
  std::vector<Instance> all;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    const Result* result = runs[i].find(wanted.spec);
    if (result == nullptr) continue;
    all.push_back({&runs[i].run->records()[result->caseIndex],
                   result,
                   &runs[i],
                   {i, common.caseId, common.label, runs[i].name}});
  }
  return all;
}

/// What `make` gives for each of the instances that has figures.
template <class Part>
std::vector<Part> partsOf(std::span<const Instance> instances, auto make) {
  std::vector<Part> parts;
  for (const Instance& each : instances) {
    if (each.result->wall) parts.push_back(make(each));
  }
  return parts;
}

void addTimesOfRuns(ChartData& chart, NamedRuns runs, Focus focus) {
  const Results& results = runs[focus.run].results;
  const std::size_t rows = runs.size() > mostRunsOverlaid ? 1 : runs.size();
  Bars bars;
  for (const std::size_t index : shownCases(results, focus.caseIndex, mostBars / rows)) {
    for (const Instance& each : instancesOf(results.cases[index], runs, focus)) {
      Bar& bar = bars.emplace_back(barInJob(each.subject, *each.result, each.owner->results));
      // The runs may name their groups differently, and a job's bars must stay together.
      bar.job = barInJob({}, results.cases[index], results).job;
      bar.chosen = index == focus.caseIndex;
      bar.caseIndex = index;
    }
  }
  chart.note = noteOn(bars, results);
  chart.content = std::move(bars);
}

Bars phasesOfRuns(std::span<const Instance> instances) {
  Bars all;
  for (const Instance& each : instances) {
    if (!each.result->wall) continue;
    std::ranges::move(phaseBars(each.subject, *each.record, *each.result), std::back_inserter(all));
  }
  Bars bars;
  if (instances.empty()) return bars;
  for (const Phase& phase : phasesAround(instances.front().result->spec.benchmark.phases)) {
    std::ranges::copy_if(all, std::back_inserter(bars),
                         [&](const Bar& bar) { return bar.subject.label == inWords(phase.name); });
  }
  return bars;
}

RateCurves ratesOfRuns(std::span<const Instance> instances) {
  RateCurves curves;
  for (const Instance& each : instances) {
    const Results& results = each.owner->results;
    const auto sweep = sweepAround(each.result->caseIndex, results);
    for (const SweptRoute& route : sweep ? sweep->routes : std::vector<SweptRoute>()) {
      if (!sameRoute(results.cases[route.firstCase], *each.result)) continue;
      RateCurve curve = rateCurve(route, results);
      curve.subject.colour = each.subject.colour;
      curve.subject.run = each.subject.run;
      if (!curve.points.empty()) curves.push_back(std::move(curve));
    }
  }
  return curves;
}

StreamQueues queuesOfRuns(NamedRuns runs, Focus focus) {
  const NamedRun& shown = runs[focus.run];
  const Result* stream = streamNear(*shown.run, shown.results, focus.caseIndex);
  if (stream == nullptr) return {};
  StreamQueues queues;
  for (const Instance& each : instancesOf(*stream, runs, focus)) {
    const bool picked = each.owner == &shown || each.owner == &runs[focus.baseline];
    if (each.result->wall && (picked || runs.size() <= mostRunsOverlaid)) {
      addQueues(queues, each.subject, *each.record);
    }
  }
  return queues;
}

std::string subtitleOf(NamedRuns runs, Focus focus) {
  std::set<std::string> devices;
  for (const NamedRun& each : runs) devices.insert(each.run->plan().device.name);
  return fmt::format("{} runs on {} · {}", runs.size(),
                     devices.size() > 2 ? fmt::format("{} devices", devices.size())
                                        : fmt::format("{}", fmt::join(devices, " and ")),
                     describeFrame(runs[focus.run].run->plan()));
}

}  // namespace

ChartData chartOf(ChartKind kind, NamedRuns runs, Focus focus) {
  const NamedRun& shown = runs[focus.run];
  if (runs.size() == 1 || focus.caseIndex >= shown.results.cases.size()) {
    return chartOf(kind, *shown.run, shown.results, focus.caseIndex);
  }
  const Result& chosen = shown.results.cases[focus.caseIndex];
  const auto instances = instancesOf(chosen, runs, focus);
  const std::string label = subjectOf(chosen, shown.results).label;
  ChartData chart{kind, titleOf(kind, label), subtitleOf(runs, focus), {}};
  const auto fill = [&](auto parts) {
    if (!parts.empty()) chart.content = std::move(parts);
  };
  switch (kind) {
    case ChartKind::comparison: addTimesOfRuns(chart, runs, focus); break;
    case ChartKind::convergence:
      chart.title = label + ": time per iteration as the count grows";
      fill(partsOf<Curve>(instances, [](const Instance& each) {
        return Curve{each.subject, runningMean(each.record->samples.wall)};
      }));
      break;
    case ChartKind::distribution:
      fill(partsOf<Histogram>(instances, [](const Instance& each) {
        return histogramOf(each.subject, each.record->samples.wall, each.result->wall->timing);
      }));
      break;
    case ChartKind::phases: fill(phasesOfRuns(instances)); break;
    case ChartKind::sweep:
      chart.title = titleOf(kind, chosen.label);
      fill(ratesOfRuns(instances));
      break;
    case ChartKind::timeline:
      if (StreamQueues queues = queuesOfRuns(runs, focus); !queues.empty()) {
        chart.title = queues.front().subject.label + ": what each queue was doing";
        chart.content = std::move(queues);
      }
      break;
  }
  if (runs.size() > mostRunsOverlaid) return asSpread(std::move(chart), shown.name);
  if (std::holds_alternative<Bars>(chart.content) || kind == ChartKind::distribution) {
    for (std::size_t i = 0; i < runs.size(); ++i) chart.legend.push_back({i, {}, {}, runs[i].name});
  }
  return chart;
}

}  // namespace clferry
