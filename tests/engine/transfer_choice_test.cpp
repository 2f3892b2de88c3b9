#include "core/engine/transfer_choice.hpp"

#include <gtest/gtest.h>

namespace clferry {
namespace {

/// Gives the way that is settled on, and how often each was tried. A way's first try is slow.
std::pair<std::size_t, std::vector<int>> settle(const std::vector<int>& times) {
  TransferChoice choice(times.size());
  std::vector<int> tries(times.size());
  while (!choice.settled()) {
    const std::size_t way = choice.way();
    choice.record(Nanos(times.at(way) * (tries.at(way)++ == 0 ? 50 : 1)));
  }
  return {choice.way(), tries};
}

TEST(TransferChoice, SettlesOnTheFastestWayWhateverItsFirstTryTook) {
  EXPECT_EQ(settle({1000, 700, 400, 500}).first, 2U);
}

TEST(TransferChoice, KeepsThePlainCallUnlessStagingClearlyWins) {
  EXPECT_EQ(settle({1000, 950, 1200}).first, 0U);
  EXPECT_EQ(settle({1000, 850, 1200}).first, 1U);
}

TEST(TransferChoice, GivesUpEarlyOnAWayThatIsFarBehind) {
  EXPECT_EQ(settle({1000, 5000, 900}).second, (std::vector{4, 2, 4}));
}

TEST(TransferChoice, TriesNothingWhereThereIsOneWay) {
  EXPECT_EQ(settle({1000}).second, std::vector{0});
}

}  // namespace
}  // namespace clferry
