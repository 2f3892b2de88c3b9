#include "core/base/statistics.hpp"

#include <cmath>

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "tests/support/invented_run.hpp"

namespace clferry {
namespace {

using namespace std::chrono_literals;

Estimate estimate(double median, double logError) {
  return {Millis(median), Uncertainty{logError, 9}};
}

TEST(Statistics, OfTheNumbersOneToAHundredAndOne) {
  std::vector<Nanos> times;
  for (int ms = 101; ms > 0; --ms) times.emplace_back(std::chrono::milliseconds(ms));
  const Timing timing = timingOf(times, std::array<std::size_t, 1>{101}).value();
  EXPECT_EQ(timing.estimate.median, 51ms);
  EXPECT_EQ(timing.mean, 51ms);
  EXPECT_EQ(timing.minimum, 1ms);
  EXPECT_NEAR(timing.p95.count(), 96, 1e-9);
  EXPECT_NEAR(timing.p99.count(), 100, 1e-9);
  EXPECT_FALSE(timing.estimate.interval()) << "one round says nothing of the next";
}

TEST(Statistics, QuantilesOfALongColumnAreExactWhateverItsOrder) {
  auto random = test::seeded(3);
  const std::vector<std::function<std::uint64_t(std::uint64_t)>> shapes{
      [&](auto) { return random() % 1'000'000; }, [&](auto) { return random() % 3; },
      [](auto i) { return i; }, [](auto i) { return i % 5 == 0 ? i : 1'000'000 + i; }};
  for (const auto& shape : shapes) {
    std::vector<Nanos> times(40'960);
    for (std::size_t i = 0; i < times.size(); ++i) times[i] = Nanos(shape(i));
    auto sorted = times;
    std::ranges::sort(sorted);
    EXPECT_EQ(quantile(times, 0), sorted.front());
    EXPECT_EQ(quantile(times, 1), sorted.back());
    EXPECT_NEAR(median(times).count(), Millis(sorted[20'479] + sorted[20'480]).count() / 2, 1e-12);
  }
}

TEST(Statistics, LeavesOutMissingStampsAndGivesUpWhenMostAreMissing) {
  const std::array<std::size_t, 1> round{3};
  EXPECT_EQ(timingOf(std::array<Nanos, 3>{0ms, 2ms, 4ms}, round).value().estimate.median, 3ms);
  EXPECT_FALSE(timingOf(std::array<Nanos, 3>{0ms, 0ms, 4ms}, round));
}

// Rounds drift by 10%, while the samples within one agree to 1%.
TEST(Statistics, TheIntervalHoldsTheTrueMedianAboutNineteenTimesInTwenty) {
  auto random = test::seeded(7);
  std::normal_distribution<double> normal;
  for (const std::size_t rounds : {3U, 6U, 10U, 50U}) {
    constexpr int runs = 2000;
    int held = 0;
    for (int run = 0; run < runs; ++run) {
      std::vector<Nanos> times;
      for (std::size_t round = 0; round < rounds; ++round) {
        const double mood = 0.1 * normal(random);
        for (int i = 0; i < 5; ++i)
          times.emplace_back(std::lround(1e6 * std::exp(mood + 0.01 * normal(random))));
      }
      const auto interval =
          timingOf(times, std::vector<std::size_t>(rounds, 5)).value().estimate.interval().value();
      held += interval.low <= 1ms && 1ms <= interval.high ? 1 : 0;
    }
    EXPECT_GE(held, runs * 0.935) << rounds << " rounds";
    EXPECT_LE(held, runs * 0.985) << rounds << " rounds";
  }
}

TEST(Statistics, OneDisturbedRoundInTenDoesNotWidenTheInterval) {
  std::vector<Millis> medians(10);
  for (std::size_t i = 0; i < medians.size(); ++i)
    medians[i] = Millis(1 + static_cast<double>(i) / 100);
  const double calm = uncertaintyOf(medians).value().logError;
  medians.back() = 500ms;
  EXPECT_EQ(uncertaintyOf(medians).value().logError, calm);
}

TEST(Comparison, NeedsTheWholeIntervalOnOneSideOfTheMargin) {
  EXPECT_EQ(compare(estimate(1.00, 0.001), estimate(1.03, 0.001)).verdict, Verdict::same);
  EXPECT_EQ(compare(estimate(1.00, 0.001), estimate(1.10, 0.001)).verdict, Verdict::faster);
  EXPECT_EQ(compare(estimate(1.10, 0.001), estimate(1.00, 0.001)).verdict, Verdict::slower);
  EXPECT_EQ(compare(estimate(1.00, 0.001), estimate(1.05, 0.001)).verdict, Verdict::inconclusive);
  EXPECT_EQ(compare(estimate(1.00, 0.200), estimate(1.00, 0.200)).verdict, Verdict::inconclusive);
  EXPECT_EQ(compare(estimate(1.00, 0.001), estimate(1.10, 0.001), 0.2).verdict, Verdict::same);
  EXPECT_EQ(compare({1ms}, estimate(100, 0.001)).verdict, Verdict::inconclusive);
}

RC_GTEST_PROP(Comparison, IsMirroredWhenTheTwoSwap, ()) {
  const auto any = [] {
    return estimate(*rc::gen::inRange(900, 1300) / 997.0, *rc::gen::inRange(0, 50) / 1000.0);
  };
  const Estimate a = any();
  const Estimate b = any();
  const std::map<Verdict, Verdict> mirror{{Verdict::same, Verdict::same},
                                          {Verdict::faster, Verdict::slower},
                                          {Verdict::slower, Verdict::faster},
                                          {Verdict::inconclusive, Verdict::inconclusive}};
  RC_ASSERT(name(compare(b, a).verdict) == name(mirror.at(compare(a, b).verdict)));
}

TEST(Units, ShowThreeDigitsAndTheUnitThatSuits) {
  EXPECT_EQ(formatTime(Millis(0.06214)), "62.1 µs");
  EXPECT_EQ(formatTime(Millis(0.99996)), "1.00 ms");
  EXPECT_EQ(formatTime(Millis(9.996)), "10.0 ms");
  EXPECT_EQ(formatTime(Millis(1500)), "1.50 s");
  EXPECT_EQ(formatRate(rateOf(4'000'000'000, 1s)), "4.00 GB/s");
  EXPECT_EQ(formatBytes(Bytes{8} << 30), "8 GiB");
  EXPECT_EQ(formatCount(1'234'567), "1,234,567");
  EXPECT_EQ(formatWait(205s), "3 min 20 s");
}

}  // namespace
}  // namespace clferry
