#include "core/analysis/results/results.hpp"

#include <set>

#include "core/analysis/results/best_copies.hpp"
#include "core/analysis/results/disputes.hpp"
#include "core/analysis/results/ranking.hpp"

namespace clferry {
namespace {

/// Drivers understate their caches (4 MiB for a 50 MB L2), so any frame up to this size may fit.
constexpr Bytes largestCommonCache = Bytes{128} << 20;

std::optional<Reading> readingOf(std::span<const Nanos> column, const Record& record, Bytes bytes) {
  const auto timing = timingOf(column, record.roundSizes, record.checkRounds());
  if (!timing) return std::nullopt;
  return Reading{*timing, rateOf(bytes, timing->estimate.median)};
}

Result resultOf(const Run& run, std::size_t index) {
  const Case& spec = run.plan().cases[index];
  const Record& record = run.records()[index];
  Result result{.caseIndex = index, .spec = spec, .label = spec.benchmark.shownLabel()};
  result.bytes = spec.benchmark.bytesMoved(movedPart(spec.settings));
  // Frames that differ fill the caches only if most of each one's place is moved.
  const Shape shape = spec.settings.shape;
  const bool outgrowCaches =
      spec.settings[setting::frames] == Frames::different &&
      2 * movedPart(spec.settings).bytes() >=
          spec.settings[setting::pitch].value_or(shape.rowBytes()) * shape.size.rows();
  result.mayFitCache =
      !outgrowCaches && shape.bytes() <= std::max(run.plan().device.cache, largestCommonCache);
  if (record.cold) {
    result.variant = record.cold->variant;
    result.parameters = record.cold->parameters;
    result.bytes = record.cold->bytes.value_or(result.bytes);
  }
  if (record.end) {
    result.outcome = record.end->outcome;
    result.reason = record.end->reason;
    result.againstBaseline = record.end->againstBaseline;
    result.stopRule = record.end->stopRule;
    if (result.outcome != Outcome::ok && result.outcome != Outcome::cancelled) return result;
  }
  if (record.samples.empty()) return result;

  result.rounds = record.roundSizes.size() -
                  static_cast<std::size_t>(std::ranges::count(record.roundSizes, 0U));
  result.wall = readingOf(record.samples.wall, record, result.bytes);
  result.device = readingOf(record.samples.device, record, result.bytes);
  result.clockProblem = record.clockProblem;
  if (record.cold && record.cold->wall > Nanos{}) result.cold = record.cold->wall;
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
  result.notCompared = record.notCompared;
  for (const auto& [phase, column] : record.samples.phases) result.phases[phase] = median(column);
  return result;
}

/// A route is one benchmark with the same settings, whatever its size.
void numberRoutes(std::span<Result> cases) {
  std::map<std::string, std::size_t> numbers;
  for (Result& result : cases) {
    Case route = result.spec;
    route.settings = route.settings.sizeless();
    result.route = result.colour = numbers.try_emplace(route.id(), numbers.size()).first->second;
  }
}

/// A reference may be a benchmark that the user chose too, with other settings.
void markReferences(std::span<Result> cases) {
  std::set<std::string> chosen;
  for (const Result& result : cases) {
    if (result.spec.role == Role::chosen) chosen.insert(result.label);
  }
  for (Result& result : cases) {
    if (result.spec.role != Role::reference || !chosen.contains(result.label)) continue;
    const bool reused = result.spec.settings[setting::object] == ObjectUse::reused;
    result.label += reused ? ", reused (reference)" : " (reference)";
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
  results.cases.reserve(run.records().size());
  for (std::size_t i = 0; i < run.records().size(); ++i) results.cases.push_back(resultOf(run, i));
  numberRoutes(results.cases);
  markReferences(results.cases);
  holdAgainstCopies(results.cases);
  results.groups = groupAndRank(results.cases);
  if (baselineIsDisputed(run.plan(), results.cases)) {
    for (Result& result : results.cases) result.rank.reset();
  }
  return results;
}

}  // namespace clferry
