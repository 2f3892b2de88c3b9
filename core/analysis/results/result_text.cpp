#include "core/analysis/results/result_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/base/wording.hpp"

namespace clferry {
namespace {

std::string noteOf(const Result& result) {
  if (result.outcome && result.outcome != Outcome::ok) {
    return fmt::format("{}: {}", name(*result.outcome), result.reason);
  }
  std::vector<std::string> notes;
  if (result.notCompared > 0)
    notes.push_back(countOf(result.notCompared, "pixel") + " not compared");
  if (const auto why = whyOverLimit(result); !why.empty())
    notes.push_back(fmt::format("over its limit, as {}", why));
  if (result.stream) notes.push_back(describe(*result.stream));
  const BenchmarkInfo& benchmark = result.spec.benchmark;
  if (!result.variant.empty() &&
      (benchmark.path == Path::toDisplay || benchmark.technique == Technique::tuned)) {
    notes.push_back(result.variant);
  }
  if (result.spec.role == Role::reference && result.phases.contains(Phase::firstUse))
    notes.emplace_back("timed with its first use");
  if (result.zeroCopy && result.handover)
    notes.push_back("latency " + formatTime(*result.handover));
  if (result.residentUse) notes.push_back("use alone " + formatTime(*result.residentUse));
  if (result.error) notes.push_back(fmt::format("error {:.2g}", *result.error));
  if (result.cpu && benchmark.family() == "copy" && result.spec.role == Role::chosen) {
    notes.push_back(fmt::format("{:.1f} cores", result.cpu->cores));
  }
  if (!result.clockProblem.empty()) notes.push_back(result.clockProblem);
  if (result.stopRule && result.stopRule != StopRule::count) {
    notes.emplace_back(result.stopRule == StopRule::tight ? "settled" : name(*result.stopRule));
    std::ranges::replace(notes.back(), '-', ' ');
  }
  return fmt::format("{}", fmt::join(notes, "; "));
}

std::string figureOf(const Result& result, const Reading& wall, Column column) {
  const auto margin = wall.timing.estimate.margin();
  switch (column) {
    case Column::median: return formatTime(wall.timing.estimate.median);
    case Column::margin: return margin ? formatMargin(*margin) : "";
    case Column::rate: return wall.rate ? formatRate(*wall.rate) : "zero copy";
    case Column::limit: return wall.limit ? formatPercent(wall.limit->share) : "";
    case Column::event:
      return result.device ? formatTime(result.device->timing.estimate.median) : "";
    case Column::samples: return formatCount(wall.timing.samples);
    default: return {};
  }
}

}  // namespace

std::string describe(const StreamFigures& stream) {
  return fmt::format("{} frames/s; latency p50 {}, p99 {}", formatNumber(stream.framesPerSecond),
                     formatTime(stream.latencyP50), formatTime(stream.latencyP99));
}

std::string describe(Rank rank) { return fmt::format("{}{}", rank.tied ? "=" : "", rank.place); }

std::string labelAmong(const Result& result, std::span<const Settings* const> others) {
  const Settings& own = result.spec.settings;
  const auto varies = [&](auto valueOf) {
    const auto value = valueOf(own);
    return std::ranges::any_of(others,
                               [&](const Settings* other) { return valueOf(*other) != value; });
  };
  std::string label = result.label;
  if (varies([](const Settings& each) { return each.shape.size; }))
    label += ", " + describe(own.shape.size);
  if (varies([](const Settings& each) { return each.shape.pixel; })) {
    label += fmt::format(", {}", name(own.shape.pixel));
  }
  if (const auto object = own[setting::object]; object && varies([&](const Settings& each) {
                                                  return each[setting::object].value_or(*object);
                                                })) {
    label += fmt::format(", {}", name(*object));
  }
  const std::string changed = describeChanged(own);
  return !changed.empty() && varies(describeChanged) ? label + changed : label;
}

std::string_view explain(Column column) {
  return names(
             "The place by time among cases that do the same job; = marks a tie",
             "What was measured", "The median time of one step by the wall clock",
             "The 95% interval of the median, from how it varied between rounds",
             "The declared bytes over the median; a GB is 10⁹ bytes",
             "The rate as a share of this run's best copy that takes the same path and times as "
             "much",
             "The median time of the step's commands by the device's event clock",
             "The number of warm samples",
             "The outcome unless it is ok, the time of using data in place, and why sampling ended")
      .at(static_cast<std::size_t>(column));
}

std::string cellText(const Result& result, Column column) {
  switch (column) {
    case Column::rank: return result.rank ? describe(*result.rank) : "";
    case Column::route: return result.label;
    case Column::note: return noteOf(result);
    default: return result.wall ? figureOf(result, *result.wall, column) : "";
  }
}

}  // namespace clferry
