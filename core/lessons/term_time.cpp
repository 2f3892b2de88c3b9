#include "core/lessons/term_time.hpp"

#include <numeric>
#include <ranges>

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

/// Of each finished round. Zero where the round lacks that time.
std::vector<Millis> roundTimesOf(const Term& term, const Record& record) {
  std::span<const Nanos> column;
  if (const auto* phase = std::get_if<Phase>(&term.time)) {
    if (record.samples.phases.contains(*phase)) column = record.samples.phases.at(*phase);
  } else if (const Measure measure = std::get<Measure>(term.time); measure == Measure::cpu) {
    if (record.cpuTimes.size() == record.rounds.size()) return record.cpuTimes;
  } else if (measure == Measure::wall || measure == Measure::event) {
    column = measure == Measure::wall ? record.samples.wall : record.samples.device;
  }
  std::vector<Millis> times;
  for (const std::size_t size : record.roundSizes) {
    if (size == 0 || size > column.size()) continue;
    times.push_back(median(column.first(size)));
    column = column.subspan(size);
  }
  times.resize(record.rounds.size());
  return times;
}

}  // namespace

std::optional<std::pair<Estimate, Estimate>> timesInTurns(const Term& left, const Record& ofLeft,
                                                          const Term& right,
                                                          const Record& ofRight) {
  constexpr std::size_t fewest = 12;
  if (ofLeft.roundOfTurn.size() < fewest) return std::nullopt;
  const std::array all{roundTimesOf(left, ofLeft), roundTimesOf(right, ofRight)};
  std::array<std::vector<Millis>, 2> paired;
  for (const auto& [turn, round] : ofLeft.roundOfTurn) {
    const auto other = ofRight.roundOfTurn.find(turn);
    if (other == ofRight.roundOfTurn.end() ||
        std::min(all[0][round], all[1][other->second]) <= Millis())
      continue;
    paired[0].push_back(all[0][round]);
    paired[1].push_back(all[1][other->second]);
  }
  if (paired[0].size() < fewest) return std::nullopt;
  return estimatesInTurns(paired[0], paired[1]);
}

std::optional<std::pair<Estimate, Estimate>> timesBeforeParting(const Term& left,
                                                                const Record& ofLeft,
                                                                const Term& right,
                                                                const Record& ofRight) {
  if (std::ranges::equal(std::views::keys(ofLeft.roundOfTurn),
                         std::views::keys(ofRight.roundOfTurn)))
    return std::nullopt;
  const auto atFirst = [](const Term& term, const Record& record) -> std::optional<Estimate> {
    std::vector times = roundTimesOf(term, record);
    times.resize(times.size() - record.roundOfTurn.size());
    if (times.empty() || std::ranges::min(times) <= Millis()) return std::nullopt;
    return Estimate{middleOf(times), uncertaintyOf(times)};
  };
  const auto first = atFirst(left, ofLeft);
  const auto second = atFirst(right, ofRight);
  return first && second ? std::optional(std::pair(*first, *second)) : std::nullopt;
}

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
