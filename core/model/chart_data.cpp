#include "core/model/chart_data.hpp"

#include <cmath>

#include <fmt/core.h>

#include "core/model/result_text.hpp"

namespace clferry {
namespace {

constexpr std::size_t mostCasesInChart = 16;
constexpr std::size_t mostRoutesInSweep = 12;

std::vector<std::size_t> shownCases(const Results& results, std::size_t chosen) {
  const Group* own = nullptr;
  std::vector<std::size_t> all;
  for (const Group& group : results.groups) {
    if (std::ranges::count(group.cases, chosen) > 0) own = &group;
    if (group.role == Role::chosen) std::ranges::copy(group.cases, std::back_inserter(all));
  }
  const bool justOwn =
      own != nullptr && (own->role != Role::chosen || all.size() > mostCasesInChart);
  return justOwn ? own->cases : all;
}

/// The label names each setting that is not the same for all the cases in the run.
Subject subjectOf(const Result& result, const Results& results) {
  const Settings& own = result.spec.settings;
  const auto varies = [&](auto differs) {
    return std::ranges::any_of(results.cases, [&](const Result& other) {
      return other.spec.role == result.spec.role && differs(other.spec.settings);
    });
  };
  std::string label = result.label;
  if (varies([&](auto& other) { return other.shape.size != own.shape.size; })) {
    label += ", " + describe(own.shape.size);
  }
  if (varies([&](auto& other) { return other.shape.pixel != own.shape.pixel; })) {
    label += fmt::format(", {}", name(own.shape.pixel));
  }
  if (own.object &&
      varies([&](auto& other) { return other.object && other.object != own.object; })) {
    label += fmt::format(", {}", name(*own.object));
  }
  if (varies([&](auto& other) { return describeChanged(other) != describeChanged(own); })) {
    label += describeChanged(own);
  }
  return {result.colour, result.spec.id(), label};
}

Bars comparison(const Results& results, std::size_t chosen) {
  Bars bars;
  for (const std::size_t index : shownCases(results, chosen)) {
    const Result& result = results.cases[index];
    Bar& bar = bars.emplace_back(Bar{subjectOf(result, results), {}, {}, {}});
    bar.startsGroup = bars.size() > 1 && std::ranges::any_of(results.groups, [&](auto& group) {
                        return group.cases.front() == index;
                      });
    if (!result.wall) {
      if (result.outcome) bar.text = name(*result.outcome);
      continue;
    }
    const Estimate& estimate = bar.estimate.emplace(result.wall->timing.estimate);
    if (result.wall->limit) bar.limit = estimate.median * result.wall->limit->share;
    bar.text = cellText(result, Column::median) + " · " +
               (result.stream ? formatNumber(result.stream->framesPerSecond) + " frames/s"
                              : cellText(result, Column::rate));
  }
  return bars;
}

/// The running mean at counts that are 2% apart, which is finer than a logarithmic axis shows.
std::vector<Curve::Point> runningMean(std::span<const Nanos> times) {
  std::vector<Curve::Point> points;
  Millis total{};
  std::size_t next = 1;
  for (std::size_t count = 1; count <= times.size(); ++count) {
    total += times[count - 1];
    if (count < next && count < times.size()) continue;
    points.push_back({count, total / static_cast<double>(count)});
    next = count + 1 + count / 50;
  }
  return points;
}

Curves convergence(const Run& run, const Results& results, std::size_t chosen) {
  auto shown = shownCases(results, chosen);
  std::ranges::sort(shown);
  Curves curves;
  for (const std::size_t index : shown) {
    if (!results.cases[index].wall) continue;
    curves.push_back(
        {subjectOf(results.cases[index], results), runningMean(run.records()[index].samples.wall)});
  }
  return curves;
}

Histogram distribution(Subject subject, std::span<const Nanos> times, const Timing& timing) {
  const Millis slowest = std::ranges::max(times);
  const Millis low = timing.minimum;
  const Millis bulk = std::min(timing.p99, timing.p95 + (timing.p95 - low) * 2);
  const Millis high = std::max(std::min(slowest, bulk + (bulk - low) / 10), low * 1.001);
  const auto count = static_cast<std::size_t>(std::clamp(2 * std::sqrt(times.size()), 8.0, 60.0));
  const Millis width = (high - low) / static_cast<double>(count);

  Histogram histogram{std::move(subject), {}, {}, timing};
  for (std::size_t i = 0; i < count; ++i) {
    const Millis from = low + width * static_cast<double>(i);
    histogram.bins.push_back({{from, from + width}, 0});
  }
  Histogram::Bin tail{{high, slowest}, 0};
  for (const Millis time : times) {
    const auto bin = std::min(static_cast<std::size_t>((time - low) / width), count - 1);
    ++(time > high ? tail : histogram.bins[bin]).samples;
  }
  if (tail.samples > 0) histogram.tail = tail;
  return histogram;
}

Bars phases(const Subject& subject, const Record& record, const Result& result) {
  Millis total{};
  for (const auto& [phase, time] : result.phases) total += time;
  Bars bars;
  for (const auto& [phase, column] : record.samples.phases) {
    const auto timing = timingOf(column, record.roundSizes);
    if (!timing) continue;
    const Millis time = timing->estimate.median;
    auto text = formatTime(time) + " · " + formatPercent(time / total);
    if (phase == Phase::firstUse && result.residentUse) {
      text += fmt::format(" ({} once in place)", formatTime(*result.residentUse));
    }
    bars.push_back({{subject.colour, subject.caseId, std::string(describe(phase))},
                    timing->estimate,
                    {},
                    text});
  }
  return bars;
}

RateCurve rateCurve(const SweptRoute& route, const Results& results) {
  const Result& first = results.cases[route.firstCase];
  RateCurve curve{{first.colour, first.spec.benchmark.key, first.label}, {}, route.fit};
  for (const std::size_t index : route.cases) {
    const Result& result = results.cases[index];
    if (!result.wall->rate) continue;
    const Shape shape = result.spec.settings.shape;
    auto& point = curve.points.emplace_back(
        RateCurve::Point{shape.size, shape.bytes(), *result.wall->rate, {}});
    if (const auto times = result.wall->timing.estimate.interval()) {
      point.interval = {rateOf(result.bytes, times->high), rateOf(result.bytes, times->low)};
    }
  }
  return curve;
}

void addSweep(ChartData& chart, const Results& results, std::size_t chosen) {
  const auto sweeps = sweepsOf(results);
  if (sweeps.empty()) return;
  const auto own = std::ranges::find_if(sweeps, [&](const Sweep& sweep) {
    return std::ranges::any_of(
        sweep.routes, [&](auto& route) { return std::ranges::count(route.cases, chosen) > 0; });
  });
  const Sweep& sweep = own == sweeps.end() ? sweeps.front() : *own;
  chart.title = sweep.title + ": rate by frame size";
  chart.note = sweep.finding;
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
  chart.note += " Bands are 95% intervals; by each name are its fitted peak and latency.";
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

Lanes timeline(const Run& run, const Results& results, std::size_t chosen) {
  const auto drawn = [&](const Result& result) {
    return result.wall && !run.records()[result.caseIndex].timeline.empty();
  };
  const auto first = std::ranges::find_if(results.cases, drawn);
  if (first == results.cases.end()) return {};
  const Settings& settings =
      (drawn(results.cases[chosen]) ? results.cases[chosen] : *first).spec.settings;
  Lanes lanes;
  for (const Result& result : results.cases) {
    if (!drawn(result) || result.spec.settings != settings) continue;
    for (const QueuedCommand& command : run.records()[result.caseIndex].timeline) {
      auto lane = std::ranges::find_if(lanes, [&](const Lane& each) {
        return each.subject.caseId == result.spec.id() && each.queue == command.queue;
      });
      if (lane == lanes.end())
        lane = lanes.insert(lane, {subjectOf(result, results), command.queue, {}});
      lane->commands.push_back(command);
    }
  }
  return lanes;
}

}  // namespace

bool planHas(ChartKind kind, const Results& results) {
  if (kind == ChartKind::sweep) return !sweepsOf(results).empty();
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
  switch (kind) {
    case ChartKind::comparison:
      chart.title = "Time for one frame";
      chart.content = comparison(results, chosen);
      break;
    case ChartKind::convergence:
      chart.title = "Time per iteration as the count grows";
      if (auto curves = convergence(run, results, chosen); !curves.empty()) chart.content = curves;
      break;
    case ChartKind::distribution:
      chart.title = subject.label + ": how its times are spread";
      if (result.wall) {
        chart.content = distribution(subject, record.samples.wall, result.wall->timing);
      }
      break;
    case ChartKind::phases:
      chart.title = subject.label + ": where its time goes";
      if (result.wall) chart.content = phases(subject, record, result);
      break;
    case ChartKind::sweep: addSweep(chart, results, chosen); break;
    case ChartKind::timeline:
      chart.title = "What each queue was doing";
      chart.note =
          "A block is a command, with its frame's number. Blocks in one column ran at once.";
      if (auto lanes = timeline(run, results, chosen); !lanes.empty()) chart.content = lanes;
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
