#include "core/model/chart_data.hpp"

#include <cmath>

#include <fmt/core.h>

#include "core/model/result_text.hpp"

namespace clferry {
namespace {

constexpr std::size_t mostCasesInChart = 16;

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
  return {result.caseIndex, result.spec.id(), label};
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
    bar.text = cellText(result, Column::median) + " · " + cellText(result, Column::rate);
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
    bars.push_back({{subject.caseIndex, subject.caseId, std::string(describe(phase))},
                    timing->estimate,
                    {},
                    text});
  }
  return bars;
}

}  // namespace

ChartData chartOf(ChartKind kind, const Run& run, const Results& results, std::size_t chosen) {
  ChartData chart{kind, {}, describe(run.plan()), {}};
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
