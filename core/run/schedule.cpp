#include "core/run/schedule.hpp"

#include <cmath>

namespace clferry {
namespace {

using namespace std::chrono_literals;

constexpr Nanos autoRoundTime = 40ms;
constexpr std::uint64_t autoRoundSamples = 1000;
constexpr std::size_t autoLeastRounds = 6;
constexpr std::size_t leastTightRounds = 4;
constexpr double tightMargin = 0.02;
constexpr Nanos timeCap = 900ms;
/// A case this slow stops short of `autoLeastRounds`, once it has an interval at all.
constexpr Nanos slowTimeCap = 15s;

/// Most of those that race are dropped after two rounds, which are kept short.
constexpr Nanos racingRoundTime = 8ms;
/// How far behind a racing case may be after two rounds, after three, and from then on, on a quiet
/// machine.
constexpr std::array racingSlack{1.25, 1.12, 1.05};

/// Ten rounds give a good interval, and twenty one for comparing runs. A short run takes fewer, so
/// that most samples do not follow a poisoning; a long one takes more, so that cases still swap
/// often.
std::uint64_t roundCount(std::uint64_t iterations) {
  if (iterations < 40) return std::min(iterations, std::max<std::uint64_t>(iterations / 4, 5));
  return std::clamp<std::uint64_t>(iterations / 200, iterations < 100 ? 10 : 20, 100);
}

RoundSummary totalOf(std::span<const RoundSummary> rounds) {
  RoundSummary total;
  for (const RoundSummary& round : rounds) {
    total.samples += round.samples;
    total.spent += round.spent;
  }
  return total;
}

bool wasTight(std::span<const RoundSummary> rounds) {
  return rounds.size() >= leastTightRounds + roundsAfterTight &&
         estimateFrom(rounds.first(rounds.size() - roundsAfterTight)).margin() <= tightMargin;
}

/// Four more rounds have neither moved the median nor narrowed the interval.
bool onPlateau(std::span<const RoundSummary> rounds) {
  constexpr std::size_t lookBack = 4;
  if (rounds.size() < autoLeastRounds + lookBack) return false;
  const Estimate now = estimateFrom(rounds);
  const Estimate before = estimateFrom(rounds.first(rounds.size() - lookBack));
  return std::abs(now.median / before.median - 1) < 0.01 && now.margin() >= before.margin();
}

/// The ratio between two rounds of one case that nine in ten cases stay within.
double scatterOf(std::span<const History> all) {
  std::vector<double> ratios;
  for (const History& each : all) {
    if (each.rounds.size() < 2) continue;
    const auto [less, more] = std::minmax(each.rounds[0].median, each.rounds[1].median);
    ratios.push_back(more / less);
  }
  std::ranges::sort(ratios);
  return ratios.at(ratios.size() * 9 / 10);
}

}  // namespace

Estimate estimateFrom(std::span<const RoundSummary> rounds) {
  std::vector<Millis> medians(rounds.size());
  std::ranges::transform(rounds, medians.begin(), &RoundSummary::median);
  std::ranges::sort(medians);
  return {medians[medians.size() / 2], uncertaintyOf(medians)};
}

std::string_view describe(StopRule rule) {
  return names("the count was reached", "5 rounds after the interval had come within 2%",
               "more rounds no longer narrowed the interval", "its share of the time was used up",
               "another configuration was clearly faster",
               "it had had the further rounds that a claim needed")
      .at(static_cast<std::size_t>(rule));
}

std::optional<RoundOrder> nextRound(Iterations iterations, std::span<const History> histories) {
  const auto next = std::ranges::min_element(histories, {}, [](const History& history) {
    // Those that were given more rounds together take turns, whatever they had before.
    return std::pair(history.finished,
                     std::ssize(history.rounds) - static_cast<std::ptrdiff_t>(history.untilRound));
  });
  if (next == histories.end() || next->finished) return std::nullopt;
  const auto index = static_cast<std::size_t>(next - histories.begin());
  const std::size_t done = next->rounds.size();
  if (!iterations) {
    return RoundOrder{index, done == 0, autoRoundSamples,
                      next->racing && done < 2 ? racingRoundTime : autoRoundTime};
  }
  if (next->untilRound > 0) return RoundOrder{index, false, next->rounds.back().samples};
  const std::uint64_t due = *iterations * (done + 1) / roundCount(*iterations);
  return RoundOrder{index, done == 0, due - totalOf(next->rounds).samples, std::nullopt};
}

std::optional<StopRule> stopRule(Iterations iterations, std::span<const RoundSummary> rounds) {
  const RoundSummary total = totalOf(rounds);
  if (iterations) {
    return total.samples >= *iterations ? std::optional(StopRule::count) : std::nullopt;
  }
  if (rounds.size() >= autoLeastRounds) {
    if (wasTight(rounds)) return StopRule::tight;
    if (onPlateau(rounds)) return StopRule::plateau;
    if (total.spent >= timeCap) return StopRule::timeCap;
  }
  if (rounds.size() >= 3 && total.spent >= slowTimeCap) return StopRule::timeCap;
  return std::nullopt;
}

std::optional<StopRule> stopRuleOf(Iterations iterations, const History& history) {
  if (history.untilRound == 0) return stopRule(iterations, history.rounds);
  if (history.rounds.size() < history.untilRound) return std::nullopt;
  return StopRule::moreRounds;
}

bool isOutpaced(const History& history, std::span<const History> all) {
  if (!history.racing || history.rounds.size() < 2) return false;
  const Millis own = std::ranges::min(history.rounds, {}, &RoundSummary::median).median;
  const std::size_t more = history.rounds.size() - 2;
  // With each round, it is less likely that all of them were unlucky.
  const double slack = racingSlack.at(std::min(more, racingSlack.size() - 1)) *
                       std::pow(scatterOf(all), 1 / static_cast<double>(more + 1));
  return std::ranges::any_of(all, [&](const History& other) {
    return other.racing && !other.failed && !other.rounds.empty() &&
           estimateFrom(other.rounds).median * slack < own;
  });
}

Millis timeLeft(Iterations iterations, std::span<const RoundSummary> rounds) {
  const Millis spent = totalOf(rounds).spent;
  const Millis perRound = spent / static_cast<double>(rounds.size());
  const Millis whole = iterations
                           ? perRound * static_cast<double>(roundCount(*iterations))
                           : std::clamp<Millis>(perRound * autoLeastRounds, timeCap, slowTimeCap);
  return std::max(whole - spent, Millis{});
}

}  // namespace clferry
