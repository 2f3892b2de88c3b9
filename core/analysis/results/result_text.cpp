#include "core/analysis/results/result_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/base/wording.hpp"

namespace clferry {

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
  // These are timed by themselves, so after a few rounds one may still exceed the whole.
  const auto isPart = [&](std::optional<Millis> time) {
    return time && result.wall && *time <= result.wall->timing.estimate.median;
  };
  if (result.zeroCopy && isPart(result.handover))
    notes.push_back(formatTime(*result.handover) + " without the reading");
  else if (isPart(result.residentUse))
    notes.push_back(formatTime(*result.residentUse) + " of it is reading");
  if (result.error) notes.push_back(fmt::format("off by at most {:.2g}", *result.error));
  if (result.cpu && benchmark.family() == "copy" && result.spec.role == Role::chosen) {
    notes.push_back(fmt::format("{:.1f} cores busy", result.cpu->cores));
  }
  if (!result.clockProblem.empty()) notes.push_back(result.clockProblem);
  return fmt::format("{}", fmt::join(notes, "; "));
}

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

}  // namespace clferry
