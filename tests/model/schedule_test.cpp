#include "core/run/schedule.hpp"

#include <cmath>
#include <random>

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "core/base/statistics.hpp"
#include "tests/support/invented_run.hpp"

namespace clferry {
namespace {

using namespace std::chrono_literals;

std::vector<RoundSummary> roundsOf(const std::vector<double>& medians, Nanos spent = 10ms) {
  std::vector<RoundSummary> rounds;
  rounds.reserve(medians.size());
  for (const double median : medians) rounds.push_back({5, Millis(median), spent});
  return rounds;
}

RC_GTEST_PROP(Schedule, CasesTakeTurnsUntilEachHasExactlyItsCount, ()) {
  const auto count = *rc::gen::oneOf(rc::gen::inRange<std::uint64_t>(1, 100),
                                     rc::gen::inRange<std::uint64_t>(1, 10'000'001));
  std::vector<History> histories(*rc::gen::inRange<std::size_t>(1, 5));
  std::vector<std::uint64_t> taken(histories.size());
  std::size_t turn = 0;
  while (const auto order = nextRound(count, histories)) {
    RC_ASSERT(order->caseIndex == turn++ % histories.size());
    RC_ASSERT(order->samples > 0U);
    History& history = histories[order->caseIndex];
    RC_ASSERT(order->first == history.rounds.empty());
    history.rounds.push_back({order->samples, 1ms, 1ms});
    history.finished = stopRule(count, history.rounds) == StopRule::count;
    taken[order->caseIndex] += order->samples;
  }
  RC_ASSERT(taken == std::vector(histories.size(), count));
  RC_ASSERT(histories[0].rounds.size() >= std::min<std::uint64_t>(count, 5));
}

TEST(Schedule, CarriesOnFromTheRoundsSoFarAndSkipsFinishedCases) {
  const std::vector<History> histories{{roundsOf({1, 1})}, {{}, true}, {roundsOf({1})}};
  const RoundOrder order = nextRound({}, histories).value();
  EXPECT_EQ(order.caseIndex, 2U);
  EXPECT_FALSE(order.first);
}

TEST(Schedule, AutoSaysWhichRuleStoppedIt) {
  EXPECT_EQ(stopRule({}, roundsOf({1, 1, 1, 1, 1})), std::nullopt) << "too few rounds to trust";
  EXPECT_EQ(stopRule({}, roundsOf({1, 1.01, 1, 0.99, 1, 1})), std::nullopt) << "still unchecked";
  EXPECT_EQ(stopRule({}, roundsOf({1, 1.01, 1, 0.99, 1, 1, 1, 1, 1})), StopRule::tight);
  const std::vector noisy{1.0, 1.3, 0.8, 1.2, 0.7, 1.0};
  EXPECT_EQ(stopRule({}, roundsOf(noisy)), std::nullopt);
  EXPECT_EQ(stopRule({}, roundsOf(noisy, 200ms)), StopRule::timeCap);
  EXPECT_EQ(stopRule({}, roundsOf({1, 2, 3}, 6s)), StopRule::timeCap);
  EXPECT_EQ(stopRule({}, roundsOf({1, 1.1, 0.9, 1.05, 0.95, 1, 1.5, 0.6, 1.5, 0.6})),
            StopRule::plateau);
}

// Log-normal rounds of 60 ms, so that each of the three rules stops some of the runs.
TEST(Schedule, AutoIntervalsHoldTheTrueMedianWhicheverRuleStoppedThem) {
  auto random = test::seeded(12);
  std::normal_distribution<double> normal;
  for (const double spread : {0.02, 0.04}) {
    std::map<StopRule, std::pair<int, int>> heldOfStopped;
    for (int attempt = 0; attempt < 3000; ++attempt) {
      Record record;
      std::optional<StopRule> rule;
      while (!(rule = stopRule({}, record.rounds))) {
        record.samples.wall.emplace_back(std::lround(1e6 * std::exp(spread * normal(random))));
        record.roundSizes.push_back(1);
        record.rounds.push_back({1, record.samples.wall.back(), 60ms});
      }
      record.end = {0, Outcome::ok, {}, rule};
      const auto [low, high] =
          estimateOf(record.samples.wall, record.roundSizes, record.checkRounds())
              .value()
              .interval()
              .value();
      heldOfStopped[*rule].first += low <= 1ms && 1ms <= high ? 1 : 0;
      ++heldOfStopped[*rule].second;
    }
    EXPECT_EQ(heldOfStopped.size(), 3U);
    for (const auto& [rule, counts] : heldOfStopped) {
      EXPECT_GE(counts.first, counts.second * 0.935) << name(rule) << " at " << spread;
    }
  }
}

TEST(Schedule, ForetellsTheTimeFromTheRoundsSoFar) {
  EXPECT_EQ(timeLeft(1000, roundsOf({1, 1}, 1s)), 18s);
}

}  // namespace
}  // namespace clferry
