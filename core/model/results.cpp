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

Result resultOf(const Run& run, std::size_t index) {
  const Case& spec = run.plan().cases[index];
  const Record& record = run.records()[index];
  Result result{.caseIndex = index, .spec = spec, .label = spec.benchmark.label};
  result.bytes = spec.benchmark.bytesMoved(spec.settings.shape);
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
  for (const auto& [phase, column] : record.samples.phases) result.phases[phase] = median(column);
  return result;
}

bool isCopyFor(const Result& copy, const Result& result) {
  return copy.spec.benchmark.work == Work::copy &&
         copy.spec.benchmark.path == result.spec.benchmark.path &&
         copy.spec.settings.shape == result.spec.settings.shape;
}

/// A route that may share memory, and hands the frame over in under half the time of the best real
/// copy, has not moved it.
bool movedNothing(const Result& result, std::span<const Result> all) {
  if (!result.spec.benchmark.mayShareMemory || !result.handover) return false;
  std::optional<Millis> best;
  for (const Result& copy : all) {
    if (!copy.handover || copy.spec.benchmark.mayShareMemory || !isCopyFor(copy, result)) continue;
    best = std::min(best.value_or(Millis::max()), *copy.handover);
  }
  return best && *result.handover < *best / 2;
}

void setLimit(Result& result, std::span<const Result> all, Clock clock) {
  auto& own = result.*clock;
  if (!own || !own->rate) return;
  for (const Result& copy : all) {
    const auto& other = copy.*clock;
    if (!other || !other->rate || !isCopyFor(copy, result)) continue;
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
  for (Result& result : results.cases) {
    result.zeroCopy = movedNothing(result, results.cases);
    if (result.zeroCopy && result.wall) result.wall->rate.reset();
    if (result.zeroCopy && result.device) result.device->rate.reset();
  }
  for (Result& result : results.cases) {
    setLimit(result, results.cases, &Result::wall);
    setLimit(result, results.cases, &Result::device);
  }
  results.groups = groupAndRank(results.cases);
  return results;
}

}  // namespace clferry
