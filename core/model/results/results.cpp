#include "core/model/results/results.hpp"

#include <tuple>

#include "core/model/results/ranking.hpp"

namespace clferry {
namespace {

using Clock = std::optional<Reading> Result::*;

/// Drivers understate their caches (4 MiB for a 50 MB L2), so any frame up to this size may fit.
constexpr Bytes largestCommonCache = Bytes{128} << 20;

std::optional<Reading> readingOf(std::span<const Nanos> column, const Record& record, Bytes bytes) {
  const auto timing = timingOf(column, record.roundSizes);
  if (!timing) return std::nullopt;
  return Reading{*timing, rateOf(bytes, timing->estimate.median)};
}

template <class T>
T middleOf(std::vector<T> values) {
  std::ranges::sort(values);
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

Result resultOf(const Run& run, std::size_t index) {
  const Case& spec = run.plan().cases[index];
  const Record& record = run.records()[index];
  Result result{.caseIndex = index, .spec = spec, .label = spec.benchmark.label};
  result.bytes = spec.benchmark.bytesMoved(spec.settings.moved());
  result.mayFitCache =
      spec.settings.shape.bytes() <= std::max(run.plan().device.cache, largestCommonCache);
  if (record.cold) result.variant = record.cold->variant;
  if (record.end) {
    result.outcome = record.end->outcome;
    result.reason = record.end->reason;
    result.stopRule = record.end->stopRule;
    if (result.outcome != Outcome::ok && result.outcome != Outcome::cancelled) return result;
  }
  if (record.samples.empty()) return result;

  result.rounds = record.roundSizes.size() -
                  static_cast<std::size_t>(std::ranges::count(record.roundSizes, 0U));
  result.wall = readingOf(record.samples.wall, record, result.bytes);
  result.device = readingOf(record.samples.device, record, result.bytes);
  result.clockProblem = record.clockProblem;
  if (record.cold) result.cold = record.cold->wall;
  if (!record.handovers.empty()) result.handover = median(record.handovers);
  if (!record.residentUses.empty()) result.residentUse = median(record.residentUses);
  if (!record.latencies.empty() && result.wall) {
    result.stream = {std::chrono::seconds(1) / result.wall->timing.estimate.median,
                     median(record.latencies), quantile(record.latencies, 0.99)};
  }
  if (!record.cores.empty()) {
    result.cpu = {{middleOf(record.cpuTimes), uncertaintyOf(record.cpuTimes)},
                  middleOf(record.cores)};
  }
  result.error = record.error;
  for (const auto& [phase, column] : record.samples.phases) result.phases[phase] = median(column);
  return result;
}

/// Cases that have something in common, so that none has to be held against all the others.
using Peers = std::vector<Result*>;

std::vector<Peers> peersBy(std::span<Result> cases, auto keyOf) {
  std::map<decltype(keyOf(cases.front().spec)), std::size_t> places;
  std::vector<Peers> all;
  for (Result& result : cases) {
    const auto [place, added] = places.try_emplace(keyOf(result.spec), all.size());
    if (added) all.emplace_back();
    all[place->second].push_back(&result);
  }
  return all;
}

auto pathAndShapeOf(const Case& spec) {
  const Shape moved = spec.settings.moved();
  return std::tuple(spec.benchmark.path, moved.size.width, moved.size.height, moved.pixel);
}

std::string routeOf(Case spec) {
  spec.settings = spec.settings.sizeless();
  return spec.id();
}

/// A route that may move nothing is no measure of the path, and a step that skips the first use is
/// none for a step that has one.
bool setsLimitFor(const Result& copy, const Result& result) {
  return copy.spec.benchmark.work == Work::copy && !copy.spec.benchmark.mayShareMemory &&
         (copy.phases.contains(Phase::firstUse) || !result.phases.contains(Phase::firstUse));
}

void setLimit(Result& result, const Peers& onPath, Clock clock) {
  auto& own = result.*clock;
  if (!own) return;
  for (const Result* copy : onPath) {
    const auto& other = copy->*clock;
    if (!other || (own->limit && own->limit->rate.gbPerSecond >= other->rate->gbPerSecond))
      continue;
    if (!setsLimitFor(*copy, result)) continue;
    own->limit = {copy->caseIndex, *other->rate, own->rate->gbPerSecond / other->rate->gbPerSecond};
  }
}

/// The handover of the best copy that really moves such a frame.
std::optional<Millis> realHandover(const Result& result, const Peers& onPath) {
  std::optional<Millis> best;
  for (const Result* copy : onPath) {
    if (copy->handover && (!best || copy->handover < best) && setsLimitFor(*copy, result)) {
      best = copy->handover;
    }
  }
  return best;
}

/// A route has moved nothing if, from its smallest size in the run to its largest, its handover
/// grows by under half as much as the best real copy's. A single size is compared with nothing.
/// `realHandovers` has an entry for each case of the run.
bool movedNothing(const Result& result, const Peers& sizes,
                  std::span<const std::optional<Millis>> realHandovers) {
  if (!result.spec.benchmark.mayShareMemory) return false;
  // A launch's latency can hide that a small frame did not move, but not from the event clock.
  if (result.device && result.device->limit && result.device->limit->share > 3) return true;
  if (!result.handover) return false;
  const Result* smallest = &result;
  const Result* largest = &result;
  for (const Result* other : sizes) {
    if (!other->handover || !realHandovers[other->caseIndex]) continue;
    if (other->bytes < smallest->bytes) smallest = other;
    if (other->bytes > largest->bytes) largest = other;
  }
  auto real = realHandovers[largest->caseIndex];
  Millis own = *largest->handover;
  // Between sizes that are close, noise would outweigh the growth.
  if (const auto base = realHandovers[smallest->caseIndex]; real && base && *base < *real / 2) {
    *real -= *base;
    own -= *smallest->handover;
  }
  return real && own < *real / 2;
}

}  // namespace

bool Result::failed() const {
  return outcome && outcome != Outcome::ok && outcome != Outcome::unsupported &&
         outcome != Outcome::cancelled;
}

bool Results::allGood() const {
  return std::ranges::all_of(cases, [](const Result& result) {
    return result.outcome == Outcome::ok || result.outcome == Outcome::unsupported;
  });
}

bool sameRoute(const Case& a, const Case& b) {
  return a.settings.sizeless() == b.settings.sizeless() && a.benchmark.key == b.benchmark.key;
}

Results resultsOf(const Run& run) {
  Results results;
  results.cases.reserve(run.records().size());
  for (std::size_t i = 0; i < run.records().size(); ++i) results.cases.push_back(resultOf(run, i));
  std::vector<std::optional<Millis>> realHandovers(results.cases.size());
  for (const Peers& onPath : peersBy(results.cases, pathAndShapeOf)) {
    for (Result* result : onPath) {
      setLimit(*result, onPath, &Result::wall);
      setLimit(*result, onPath, &Result::device);
      realHandovers[result->caseIndex] = realHandover(*result, onPath);
    }
  }
  std::size_t colour = 0;
  for (const Peers& sizes : peersBy(results.cases, routeOf)) {
    for (Result* result : sizes) {
      result->colour = colour;
      result->zeroCopy = movedNothing(*result, sizes, realHandovers);
      for (auto* reading : {&result->wall, &result->device}) {
        if (result->zeroCopy && *reading) *reading = Reading{(*reading)->timing};
      }
    }
    ++colour;
  }
  results.groups = groupAndRank(results.cases);
  return results;
}

}  // namespace clferry
