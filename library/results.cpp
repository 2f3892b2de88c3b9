#include "library/results.hpp"

#include "core/analysis/results/results.hpp"

namespace clferry::v1 {
namespace {

Outcome outcomeOutside(std::optional<clferry::Outcome> outcome) {
  if (!outcome) return Outcome::running;
  switch (*outcome) {
    case clferry::Outcome::ok: return Outcome::ok;
    case clferry::Outcome::unsupported: return Outcome::unsupported;
    case clferry::Outcome::wrongData: return Outcome::wrongData;
    case clferry::Outcome::cancelled: return Outcome::cancelled;
    case clferry::Outcome::error:
    case clferry::Outcome::crashed:
    case clferry::Outcome::timedOut: break;
  }
  return Outcome::error;
}

std::optional<Timing> timingOutside(const std::optional<Reading>& reading) {
  if (!reading) return std::nullopt;
  Timing timing;
  timing.samples = reading->timing.samples;
  timing.median = reading->timing.estimate.median;
  if (const auto interval = reading->timing.estimate.interval()) {
    timing.interval = Timing::Interval{interval->low, interval->high};
  }
  if (reading->rate) timing.gbPerSecond = reading->rate->gbPerSecond;
  if (reading->limit) timing.limitGbPerSecond = reading->limit->rate.gbPerSecond;
  return timing;
}

}  // namespace

std::vector<Result> resultsOutside(const Run& run) {
  const Results all = resultsOf(run);
  std::vector<Result> results;
  for (const Group& group : all.groups) {
    for (const std::size_t index : group.cases) {
      const clferry::Result& own = all.cases[index];
      Result& result = results.emplace_back();
      result.caseId = own.spec.id();
      result.benchmark = own.spec.benchmark.key;
      result.label = own.label;
      result.group = group.title;
      result.reference = own.spec.role == Role::reference;
      result.outcome = outcomeOutside(own.outcome);
      result.reason = own.reason;
      if (own.rank) result.rank = own.rank->place;
      result.wall = timingOutside(own.wall);
      result.device = timingOutside(own.device);
    }
  }
  return results;
}

}  // namespace clferry::v1
