#include "core/engine/tuning/search.hpp"

#include <gmock/gmock.h>

namespace clferry {
namespace {

using testing::ElementsAre;

TEST(Search, OrdersTheVariantsAndDropsAClearLoserAfterTwoRounds) {
  const std::vector times{Millis(10.2), Millis(30), Millis(10)};
  std::vector<int> runs(times.size());
  const auto time = [&](std::size_t variant) {
    ++runs.at(variant);
    return std::chrono::round<Nanos>(times.at(variant));
  };
  EXPECT_THAT(fastestFirst({times.size(), time, std::chrono::hours(1)}), ElementsAre(2, 0, 1));
  EXPECT_THAT(runs, ElementsAre(18, 4, 18)) << "a round is one warm-up and one sample";
}

TEST(Search, TakesTwoRoundsWithNoBudgetAndNoneForOneVariant) {
  int rounds = 0;
  const auto time = [](std::size_t) { return Nanos(1000); };
  fastestFirst({2, time, Nanos{}, [&] { ++rounds; }});
  EXPECT_EQ(rounds, 2);
  EXPECT_THAT(fastestFirst({1, time, Nanos{}, [&] { ++rounds; }}), ElementsAre(0));
  EXPECT_EQ(rounds, 2);
}

TEST(Search, AWinnerIsNotChosenByItsFirstRun) {
  std::vector<int> runs(2);
  const auto time = [&](std::size_t variant) {
    const bool cold = runs.at(variant)++ == 0;
    return Nanos(variant == 0 ? 2000 : cold ? 9'000'000 : 1000);
  };
  EXPECT_THAT(fastestFirst({2, time}), ElementsAre(1, 0));
}

}  // namespace
}  // namespace clferry
