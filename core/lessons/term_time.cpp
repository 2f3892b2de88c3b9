#include "core/lessons/term_time.hpp"

#include <numeric>

namespace clferry {
namespace {

/// The mean time of a step in one half of the rounds.
std::optional<Estimate> meanOfHalf(const Record& record, Measure half) {
  std::vector<Millis> means;
  std::span rest(record.samples.wall);
  for (const std::size_t size : record.roundSizes) {
    if (size == 0) continue;
    const auto round = rest.first(size);
    means.push_back(std::reduce(round.begin(), round.end(), Millis{}) / static_cast<double>(size));
    rest = rest.subspan(size);
  }
  const std::size_t count = means.size() / 2;
  if (count == 0) return std::nullopt;
  const auto own =
      half == Measure::early ? std::span(means).first(count) : std::span(means).last(count);
  return Estimate{std::reduce(own.begin(), own.end()) / static_cast<double>(count),
                  uncertaintyOf(own)};
}

}  // namespace

std::optional<Estimate> timeOf(const Term& term, const Result& result, const Record& record) {
  if (const auto* phase = std::get_if<Phase>(&term.time)) {
    if (!record.samples.phases.contains(*phase)) return std::nullopt;
    return estimateOf(record.samples.phases.at(*phase), record.roundSizes, record.checkRounds());
  }
  switch (const Measure measure = std::get<Measure>(term.time)) {
    case Measure::wall: return result.wall.value().timing.estimate;
    case Measure::event:
      return result.device ? std::optional(result.device->timing.estimate) : std::nullopt;
    case Measure::cpu: return result.cpu ? std::optional(result.cpu->time) : std::nullopt;
    default: return meanOfHalf(record, measure);
  }
}

}  // namespace clferry
