#include "core/model/results.hpp"

#include "core/model/ranking.hpp"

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
  if (auto latencies = record.latencies; !latencies.empty() && result.wall) {
    result.stream = {std::chrono::seconds(1) / result.wall->timing.estimate.median,
                     quantile(latencies, 0.5), quantile(latencies, 0.99)};
  }
  if (!record.cores.empty()) {
    result.cpu = {{middleOf(record.cpuTimes), uncertaintyOf(record.cpuTimes)},
                  middleOf(record.cores)};
  }
  result.error = record.error;
  for (const auto& [phase, column] : record.samples.phases) result.phases[phase] = median(column);
  return result;
}

bool sameRoute(const Result& a, const Result& b) {
  return a.spec.benchmark.key == b.spec.benchmark.key &&
         a.spec.settings.sizeless() == b.spec.settings.sizeless();
}

bool isCopyFor(const Result& copy, const Result& result) {
  return copy.spec.benchmark.work == Work::copy &&
         copy.spec.benchmark.path == result.spec.benchmark.path &&
         copy.spec.settings.moved() == result.spec.settings.moved();
}

/// A route that may move nothing is no measure of the path, and a step that skips the first use is
/// none for a step that has one.
bool setsLimitFor(const Result& copy, const Result& result) {
  return isCopyFor(copy, result) && !copy.spec.benchmark.mayShareMemory &&
         (copy.phases.contains(Phase::firstUse) || !result.phases.contains(Phase::firstUse));
}

/// The handover of the best copy that really moves such a frame.
std::optional<Millis> realHandover(const Result& result, std::span<const Result> all) {
  std::optional<Millis> best;
  for (const Result& copy : all) {
    if (!copy.handover || !setsLimitFor(copy, result)) continue;
    best = std::min(best.value_or(Millis::max()), *copy.handover);
  }
  return best;
}

/// A route has moved nothing if, from its smallest size in the run to its largest, its handover
/// grows by under half as much as the best real copy's. A single size is compared with nothing.
bool movedNothing(const Result& result, std::span<const Result> all) {
  if (!result.spec.benchmark.mayShareMemory || !result.handover) return false;
  const Result* smallest = &result;
  const Result* largest = &result;
  for (const Result& other : all) {
    if (!other.handover || !sameRoute(other, result) || !realHandover(other, all)) continue;
    if (other.bytes < smallest->bytes) smallest = &other;
    if (other.bytes > largest->bytes) largest = &other;
  }
  auto real = realHandover(*largest, all);
  Millis own = *largest->handover;
  // Between sizes that are close, noise would outweigh the growth.
  if (const auto base = realHandover(*smallest, all); real && base && *base < *real / 2) {
    *real -= *base;
    own -= *smallest->handover;
  }
  return real && own < *real / 2;
}

void setLimit(Result& result, std::span<const Result> all, Clock clock) {
  auto& own = result.*clock;
  if (!own || !own->rate) return;
  for (const Result& copy : all) {
    const auto& other = copy.*clock;
    if (!other || !other->rate || !setsLimitFor(copy, result)) continue;
    if (own->limit && own->limit->rate.gbPerSecond >= other->rate->gbPerSecond) continue;
    own->limit = {copy.caseIndex, *other->rate, own->rate->gbPerSecond / other->rate->gbPerSecond};
  }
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

Results resultsOf(const Run& run) {
  Results results;
  for (std::size_t i = 0; i < run.records().size(); ++i) results.cases.push_back(resultOf(run, i));
  std::size_t routes = 0;
  for (Result& result : results.cases) {
    const Result& first = *std::ranges::find_if(
        results.cases, [&](const Result& other) { return sameRoute(other, result); });
    result.colour = &first == &result ? routes++ : first.colour;
    setLimit(result, results.cases, &Result::wall);
    setLimit(result, results.cases, &Result::device);
    // A launch's latency can hide that a small frame did not move, but not from the event clock.
    const bool instant = result.spec.benchmark.mayShareMemory && result.device &&
                         result.device->limit && result.device->limit->share > 3;
    result.zeroCopy = instant || movedNothing(result, results.cases);
    for (auto* reading : {&result.wall, &result.device}) {
      if (result.zeroCopy && *reading) *reading = Reading{(*reading)->timing};
    }
  }
  results.groups = groupAndRank(results.cases);
  return results;
}

}  // namespace clferry
