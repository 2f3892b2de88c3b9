#include "core/analysis/findings/causes.hpp"

#include <utility>

#include <fmt/format.h>

#include "core/analysis/findings/access_words.hpp"
#include "core/analysis/findings/contrasts.hpp"
#include "core/analysis/findings/explanations.hpp"
#include "core/base/numbers.hpp"
#include "core/base/wording.hpp"

namespace clferry {
namespace {

struct Cause {
  double factor = 1;  ///< By which it changes a time.
  Finding finding;
};

Cause causeFrom(const Contrast& contrast, const Explanation& about, std::string text) {
  const Verdict verdict = contrast.time.verdict;
  const Explanation::Words& advice = verdict == Verdict::faster ? about.ifFaster : about.otherwise;
  Finding finding{
      std::move(text),
      {contrast.subject->caseIndex, contrast.baseline->caseIndex},
      fmt::format("{}: {}", about.name,
                  verdict == Verdict::same ? "no gain" : formatFactor(contrast.time.ratio)),
      std::string(advice.cause),
      std::string(advice.next)};
  return {contrast.factor(), std::move(finding)};
}

/// A technique against the plain route that it declares.
std::optional<Cause> routeCause(const Comparables& cases, Technique technique,
                                const Explanation& about, std::string_view plain) {
  const auto found = contrastsIn(cases, [&](Case& spec) {
    spec.benchmark.key = spec.benchmark.baseline;
    return spec.benchmark.technique == technique;
  });
  const auto say = [&](const Contrast& shown, const std::string& relation) {
    const auto agreeing = std::ranges::count(
        found, shown.time.verdict, [](const Contrast& each) { return each.time.verdict; });
    const std::string where =
        agreeing == std::ssize(found) ? "here" : fmt::format("in one of {} pairs", found.size());
    return causeFrom(
        shown, about,
        fmt::format("{} is {} {} {}: {}.", about.name, relation, plain, where, shown.pair()));
  };
  if (const Contrast* best = largestOf(found)) return say(*best, timesAs(best->time.ratio) + " as");
  const auto same = [](const Contrast& each) { return each.time.verdict == Verdict::same; };
  if (found.empty() || !std::ranges::all_of(found, same)) return std::nullopt;
  return say(found.front(), fmt::format("within {} of", formatPercent(searchMargin)));
}

std::optional<Cause> imageCause(const Comparables& cases) {
  const auto found = contrastsIn(cases, [](Case& spec) {
    spec.benchmark.key = spec.benchmark.bufferTwin;
    return !spec.benchmark.key.empty();
  });
  const Contrast* best = largestOf(found);
  if (best == nullptr) return std::nullopt;
  return causeFrom(*best, topic::image,
                   fmt::format("An image can be {} as a buffer here: {}.",
                               timesAs(best->time.ratio), best->pair()));
}

std::optional<Cause> reuseCause(const Comparables& cases) {
  const auto found = contrastsIn(cases, [](Case& spec) {
    const bool reused = spec.settings[setting::object] == ObjectUse::reused;
    spec.settings.set(setting::object, ObjectUse::fresh);
    return reused;
  });
  const Contrast* best = largestOf(found);
  if (best == nullptr) return std::nullopt;
  return causeFrom(
      *best, topic::reuse,
      fmt::format("Reusing its objects makes {} {}: {}.", inQuotes(best->subject->label),
                  timesAs(best->time.ratio), best->figures()));
}

/// A setting against its default.
std::optional<Cause> settingCause(const Comparables& cases, AnySetting setting) {
  auto found =
      contrastsIn(cases, [setting](Case& spec) { return spec.settings.values.erase(setting) > 0; });
  const auto losesZeroCopy = [](const Contrast& each) {
    return each.baseline->zeroCopy && !each.subject->zeroCopy &&
           each.time.verdict == Verdict::slower;
  };
  const bool lost = std::ranges::any_of(found, losesZeroCopy);
  if (lost) std::erase_if(found, std::not_fn(losesZeroCopy));
  const Contrast* best = largestOf(found);
  if (best == nullptr) return std::nullopt;
  const auto change =
      fmt::format(fmt::runtime(setting->cause), best->subject->spec.settings.textOf(setting));
  return causeFrom(
      *best, topic::settingOf(setting),
      fmt::format("{} {} {} {}: {}.", change, lost ? "loses zero copy, and makes" : "makes",
                  inQuotes(best->subject->label), timesAs(best->time.ratio), best->figures()));
}

std::optional<Cause> zeroCopyCause(const Comparables& cases) {
  for (const auto& [id, result] : cases) {
    if (!result->zeroCopy || result->spec.role != Role::chosen) continue;
    Finding finding{
        inQuotes(result->label) +
            " does not move the frame at all: it is zero copy on this device.",
        {result->caseIndex},
        "Zero copy: nothing has to move",
        "The device works on the host's own memory, so the driver only hands over a pointer.",
        "Allocate frames with aligned_alloc(4096, size), and let the device use them where they "
        "are."};
    // It compares no two times, so it stands with the causes that halve one.
    return Cause{2, std::move(finding)};
  }
  return std::nullopt;
}

/// What the naive transpose's groups of 16×16 write: 16 pixels of a column, twice.
std::string columnCost(Shape shape, const DeviceInfo& device) {
  const Bytes pixel = bytesPerPixel(shape.pixel);
  if (device.type == DeviceType::cpu) return jumpsEachTime(formatBytes(shape.size.height * pixel));
  return piecesTouched(16 * divideUp(2 * pixel, model::sectorBytes),
                       divideUp(model::neighbours * pixel, model::sectorBytes));
}

std::optional<Cause> transposeCause(const Comparables& cases, const DeviceInfo& device) {
  const auto found = contrastsIn(cases, [](Case& spec) {
    const bool tuned = spec.benchmark.key == "transpose/tuned";
    spec.benchmark.key = "transpose/naive";
    return tuned && !spec.settings.shape.size.isVolume();
  });
  const Contrast* best = largestOf(found);
  if (best == nullptr || best->time.verdict != Verdict::faster) return std::nullopt;
  const bool cpu = device.type == DeviceType::cpu;
  if (!cpu && !best->baseline->variant.ends_with("16×16")) return std::nullopt;
  const std::string cause = fmt::format("The naive kernel writes a column: {}.",
                                        columnCost(best->subject->spec.settings.shape, device));
  return causeFrom(*best,
                   {"Writing whole rows", {cause, cpu ? storeLinesOnCpu : turnTileOnGpu}, {}},
                   fmt::format("The tuned transpose is {} as the naive one here: {}.",
                               timesAs(best->time.ratio), best->pair()));
}

/// Work on a CPU device whose CPU time equals its wall time, beside work that used more cores.
std::optional<Cause> oneCoreCause(const Comparables& cases, const DeviceInfo& device) {
  if (device.type != DeviceType::cpu || device.computeUnits < 2) return std::nullopt;
  const Result* single = nullptr;
  const Result* parallel = nullptr;
  for (const auto& [id, result] : cases) {
    const Estimate& wall = result->wall->timing.estimate;
    if (!result->cpu || result->spec.benchmark.path != Path::onDevice) continue;
    // In a shorter step, waking the threads is much of the time.
    if (wall.median < Millis(0.5)) continue;
    const Verdict verdict = compare(result->cpu->time, wall, 0.25).verdict;
    if (verdict == Verdict::same && result->spec.role == Role::chosen) single = result;
    const bool busiest = parallel == nullptr || result->cpu->cores > parallel->cpu->cores;
    if (verdict == Verdict::slower && busiest) parallel = result;
  }
  if (single == nullptr || parallel == nullptr) return std::nullopt;
  Finding finding{
      fmt::format("One core did all the work of {}{}, while {} kept {:.1f} of the {} cores busy.",
                  inQuotes(single->label), describeChanged(single->spec.settings),
                  inQuotes(parallel->label), parallel->cpu->cores, device.computeUnits),
      {single->caseIndex, parallel->caseIndex},
      fmt::format("One core in use, out of {}", device.computeUnits),
      "A CPU device gives each work-group to one core, so a single group leaves the others idle.",
      "Launch at least as many work-groups as there are cores."};
  return Cause{parallel->cpu->cores, std::move(finding)};
}

}  // namespace

std::vector<Finding> causesIn(const Results& results, const DeviceInfo& device) {
  const Comparables cases = comparablesOf(results);
  std::vector causes{
      routeCause(cases, Technique::pinned, topic::pinned, "ordinary memory"),
      routeCause(cases, Technique::staged, topic::staged, "the driver's own transfer"),
      routeCause(cases, Technique::copyHostPtr, topic::copyHostPtr, "a plain write"),
      routeCause(cases, Technique::cuda, topic::cuda, "OpenCL"),
      imageCause(cases),
      reuseCause(cases),
      transposeCause(cases, device)};
  for (const AnySetting setting : allSettings()) {
    if (!setting->cause.empty()) causes.push_back(settingCause(cases, setting));
  }
  causes.insert(causes.end(), {zeroCopyCause(cases), oneCoreCause(cases, device)});
  std::multimap<double, Finding, std::greater<>> byFactor;
  for (const std::optional<Cause>& cause : causes) {
    if (cause) byFactor.emplace(cause->factor, cause->finding);
  }
  std::vector<Finding> findings;
  findings.reserve(byFactor.size());
  for (auto& [factor, finding] : byFactor) findings.push_back(std::move(finding));
  return findings;
}

}  // namespace clferry
