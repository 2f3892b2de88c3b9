#include "core/engine/staging/transfer_choice.hpp"

#include <numeric>

#include <gtest/gtest.h>

#include "core/trace/layer/fixes/staged/race.hpp"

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
  EXPECT_EQ(settle({1000, 970, 1200}).first, 0U);
  EXPECT_EQ(settle({1000, 850, 1200}).first, 1U);
}

TEST(TransferChoice, AWayThatWasOnlyLuckyLosesToThePlainCallInTurns) {
  TransferChoice choice(3);
  for (int made = 0; !choice.settled(); ++made) {
    const int staged = made < 6 ? 500 : 1200;
    choice.record(Nanos(choice.way() == 0 ? 1000 : staged));
  }
  EXPECT_EQ(choice.way(), 0U);
}

TEST(TransferChoice, HasChosenAmongThirteenWaysAfter52Transfers) {
  const auto tries = settle(std::vector(13, 1000)).second;
  EXPECT_EQ(std::reduce(tries.begin(), tries.end()), 52);
}

TEST(TransferChoice, TriesNothingWhereThereIsOneWay) {
  EXPECT_EQ(settle({1000}).second, std::vector{0});
}

TEST(Race, LearnsForEachDirectionAndSizeWhetherStagingGains) {
  constexpr Bytes mebibyte = Bytes{1} << 20;
  layer::staged::Race race;
  // Staging is twice as fast, but starting it costs as much as 1 MiB up, and 4 MiB down.
  const auto transfer = [&](Direction direction, Bytes bytes) {
    const auto turn = race.next({direction, true, bytes});
    const Bytes start = direction == Direction::up ? mebibyte : 4 * mebibyte;
    if (turn.timed) race.record(turn, Nanos(turn.staged ? start + bytes / 2 : bytes));
    return turn;
  };
  for (Bytes frame = 0; frame < 19; ++frame) {
    for (const Direction direction : {Direction::up, Direction::down}) {
      transfer(direction, mebibyte);
      transfer(direction, (frame % 2 == 0 ? 7 : 4) * mebibyte);
    }
  }
  EXPECT_FALSE(transfer(Direction::up, mebibyte).staged);
  EXPECT_TRUE(transfer(Direction::up, 5 * mebibyte).staged);
  EXPECT_FALSE(transfer(Direction::down, 5 * mebibyte).staged);
  EXPECT_FALSE(transfer(Direction::up, 5 * mebibyte).timed);
}

TEST(Race, NeverTriesThePlainCallOnALargeTransfer) {
  const auto turn =
      layer::staged::Race().next({Direction::up, true, layer::staged::Race::alwaysStaged});
  EXPECT_TRUE(turn.staged && !turn.timed);
}

TEST(Race, LeavesACallThatReturnsAtOnceToTheDriver) {
  layer::staged::Race race;
  const layer::staged::Race::Call call{Direction::up, false, layer::staged::Race::alwaysStaged};
  for (int frame = 0; frame < 19; ++frame) {
    const auto turn = race.next(call);
    race.record(turn, Nanos(turn.staged ? 2'000'000 : 5'000));
  }
  EXPECT_FALSE(race.next(call).staged);
}

}  // namespace
}  // namespace clferry
