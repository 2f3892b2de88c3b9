#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/base/statistics.hpp"
#include "core/run/plan.hpp"

namespace clferry {

struct RoundSummary {
  std::size_t samples = 0;
  Millis median{};
  Nanos spent{};  ///< With set-up, warm-up and verification, but no kernel build.
};

/// The middle one of the rounds' medians. There must be at least one.
Estimate estimateFrom(std::span<const RoundSummary> rounds);

/// What the schedule needs to know of one case. A new worker carries on from these.
struct History {
  std::vector<RoundSummary> rounds;
  bool finished = false;
  bool failed = false;
  bool racing = false;         ///< It is dropped as soon as another that races is clearly faster.
  std::size_t untilRound = 0;  ///< If it was given more rounds: the count at which it ends.
};

/// A round ends after `samples` samples, or once sampling has taken `time`.
struct RoundOrder {
  std::size_t caseIndex = 0;
  bool first = false;  ///< It also takes the cold sample, and verifies the case on the pattern.
  std::uint64_t samples = 0;
  std::optional<Nanos> time{};
};

enum class StopRule : std::uint8_t { count, tight, plateau, timeCap, outpaced, moreRounds };
constexpr auto namesOf(StopRule) {
  return names("count", "tight-interval", "plateau", "time-cap", "outpaced", "more-rounds");
}

/// A case that stopped as soon as its rounds agreed would report the spread of a lucky streak. So
/// it takes this many more, which have no say in when it stops and which set its interval.
inline constexpr std::size_t roundsAfterTight = 5;

/// "the count was reached"
std::string_view describe(StopRule rule);

/// Cases take turns: next is the first unfinished one of those with the fewest rounds.
std::optional<RoundOrder> nextRound(Iterations iterations, std::span<const History> histories);

/// The rule by which a case with these rounds is done, if any.
std::optional<StopRule> stopRule(Iterations iterations, std::span<const RoundSummary> rounds);

/// The same for a case that may have been given more rounds.
std::optional<StopRule> stopRuleOf(Iterations iterations, const History& history);

/// Whether a racing case, which is among `all`, has lost: its fastest round is behind another's
/// usual one by more than the machine's noise explains.
bool isOutpaced(const History& history, std::span<const History> all);

/// How long a case with these rounds, of which there is at least one, may still take.
Millis timeLeft(Iterations iterations, std::span<const RoundSummary> rounds);

}  // namespace clferry
