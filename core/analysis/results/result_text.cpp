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
  const BenchmarkInfo& benchmark = result.spec.benchmark;
  if (!result.variant.empty() && benchmark.path == Path::toDisplay) notes.push_back(result.variant);
  if (benchmark.family() == "tutorial" && benchmark.path == Path::onDevice)
    notes.emplace_back("starts on device");
  if (result.spec.role == Role::reference && result.phases.contains(Phase::firstUse))
    notes.emplace_back("with first use");
  if (result.zeroCopy && result.handover)
    notes.push_back(formatTime(*result.handover) + " without the reading");
  else if (result.residentUse)
    notes.push_back(formatTime(*result.residentUse) + " of it is reading");
  if (result.error) notes.push_back(fmt::format("off by at most {:.2g}", *result.error));
  if (result.cpu && benchmark.family() == "copy" && result.spec.role == Role::chosen) {
    notes.push_back(fmt::format("{:.1f} cores busy", result.cpu->cores));
  }
  if (!result.clockProblem.empty()) notes.push_back(result.clockProblem);
  return fmt::format("{}", fmt::join(notes, "; "));
}

std::string figureOf(const Result& result, const Reading& wall, Column column) {
  const auto margin = wall.timing.estimate.margin();
  switch (column) {
    case Column::median: return formatTime(wall.timing.estimate.median);
    case Column::margin: return margin ? formatMargin(*margin) : "";
    case Column::rate: return wall.rate ? formatRate(*wall.rate) : "zero copy";
    case Column::limit: return wall.limit ? formatPercent(wall.limit->share) : "";
    case Column::frameRate:
      return result.stream ? formatNumber(result.stream->framesPerSecond) : "";
    case Column::latency: return result.stream ? formatTime(result.stream->latencyP50) : "";
    case Column::event:
      return result.device ? formatTime(result.device->timing.estimate.median) : "";
    case Column::samples: return formatCount(wall.timing.samples);
    default: return {};
  }
}

}  // namespace

std::string describe(const StreamFigures& stream) {
  return fmt::format("{} frames/s; a frame is on its way for {}, and 99 in 100 for at most {}",
                     formatNumber(stream.framesPerSecond), formatTime(stream.latencyP50),
                     formatTime(stream.latencyP99));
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

std::vector<Column> columnsFor(const Results& results) {
  std::vector columns = allOf<Column>();
  const auto streams = [](const Result& each) {
    return each.spec.benchmark.path == Path::stream && !each.spec.settings.shape.size.isVolume();
  };
  if (std::ranges::none_of(results.cases, streams)) {
    std::erase(columns, Column::frameRate);
    std::erase(columns, Column::latency);
  }
  return columns;
}

std::string_view whatIsTimed(const Group& group, const Results& results) {
  if (group.role == Role::reference) return {};
  const Case& spec = results.cases.at(group.cases.front()).spec;
  if (spec.configuration) return {};
  if (spec.benchmark.family() == "tutorial" || spec.benchmark.family() == "queue")
    return "until the frame is on the device";
  switch (spec.benchmark.path) {
    case Path::toDevice: return "the upload, then a kernel that reads every pixel";
    case Path::toHost: return "the download, then the host reading every pixel";
    case Path::roundTrip: return "up, a kernel, down, then the host reading every pixel";
    case Path::stream:
      return spec.settings.shape.size.isVolume() ? "the whole volume, up and down"
                                                 : "from one frame's arrival to the next";
    case Path::toDisplay: return "until the frame is in an OpenGL texture";
    default: return "the work alone, with no transfer";
  }
}

std::string headingOf(const Group& group, const Results& results) {
  const std::string_view timed = whatIsTimed(group, results);
  return timed.empty() ? group.title : fmt::format("{}. Timed: {}", group.title, timed);
}

std::string_view explain(Column column) {
  return names(
             "The place by time among routes that do the same job; = marks a tie",
             "What was measured",
             "The usual time for one frame: half of the samples took less, and half took more",
             "How far the true median may be from this one: its 95% interval",
             "The bytes moved in a second; a GB is 10⁹ bytes. Work within one memory counts both "
             "its read and its write",
             "The rate as a share of the fastest plain copy of this run that takes the same path. "
             "Near 100%, there is little left to gain",
             "The frames that a stream delivers in a second",
             "How long one frame of a stream is on its way, as a median",
             "How long the device says that it worked, without the host's part and the waiting",
             "How many times it was timed", "What went wrong, or else what is worth knowing")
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
