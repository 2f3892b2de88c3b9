// Further rounds for a lesson's undecided claims.

#include <QSignalSpy>
#include <ranges>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/devices/device_scan.hpp"
#include "core/lessons/judge.hpp"
#include "core/lessons/lesson_file.hpp"
#include "core/lessons/lesson_job.hpp"
#include "core/run/json.hpp"
#include "core/run/supervisor/plan_runner.hpp"
#include "tests/support/scratch.hpp"

namespace clferry {
namespace {

using testing::ElementsAre;
using testing::Field;
using testing::IsEmpty;

/// Whether the last interval has the true ratio, where rounds are added as in a lesson until the
/// ratio is decided or 300 have been taken. One round in ten is disturbed, and the machine's speed
/// wanders from turn to turn.
bool intervalHolds(double truth, double noise, std::mt19937_64& random) {
  constexpr std::size_t atFirst = 8;
  std::array<std::vector<Millis>, 2> rounds;
  std::lognormal_distribution scatter(0.0, noise);
  std::bernoulli_distribution disturbed(0.1);
  double machine = 1;
  Comparison found;
  Verdict sure = Verdict::inconclusive;
  for (std::size_t more = atFirst; more > 0 && sure == Verdict::inconclusive;
       more = roundsToAdd(rounds[0].size(), 300 - rounds[0].size())) {
    for (std::size_t i = 0; i < 2 * more; ++i) {
      if (i % 2 == 0) machine = std::pow(machine, 0.7) * scatter(random);
      rounds.at(i % 2).emplace_back((i % 2 == 0 ? truth : 1) * machine * scatter(random) *
                                    (disturbed(random) ? 1.5 : 1));
    }
    const auto apart = [](std::vector<Millis> times) {
      std::ranges::sort(times);
      return Estimate{(times[atFirst / 2 - 1] + times[atFirst / 2]) / 2, uncertaintyOf(times)};
    };
    const auto [first, second] = rounds[0].size() == atFirst
                                     ? std::pair(apart(rounds[0]), apart(rounds[1]))
                                     : estimatesInTurns(std::span(rounds[0]).subspan(atFirst),
                                                        std::span(rounds[1]).subspan(atFirst));
    found = compare(first, second);
    sure = compare(first.doubted(doubtForEndingEarly), second.doubted(doubtForEndingEarly)).verdict;
  }
  return found.interval.value().low <= truth && truth <= found.interval.value().high;
}

TEST(MoreRounds, IntervalsStillHoldTheTruth95TimesIn100) {
  constexpr int runs = 1000;
  auto random = test::seeded(18);
  int all = 0;
  for (const double truth : {1.0, 1.05, 1.1, 1.3}) {
    for (const double noise : {0.03, 0.12}) {
      int held = 0;
      for (int run = 0; run < runs; ++run) held += intervalHolds(truth, noise, random) ? 1 : 0;
      // Chance alone moves the count by up to 20.
      EXPECT_GE(held, 930) << truth << ", " << noise;
      RecordProperty(fmt::format("{} at {}", truth, noise), held);
      all += held;
    }
  }
  EXPECT_GE(all, 8 * 950);
}

class Undecided : public testing::Test {
 protected:
  /// “Image reads” has rounds of these times, and every other case takes 1 ms.
  [[nodiscard]] clferry::Run runWith(const std::vector<double>& times) const {
    test::InventedRun run(plan_.cases, plan_.device);
    for (std::size_t i = 0; i < plan_.cases.size(); ++i)
      i == image_ ? run.rounds(i, times).end(i, Outcome::ok) : run.steady(i, 1);
    return run.run();
  }

  const ScanResult found_ = DeviceScan(CLFERRY_WORKER).wait();
  const Lesson lesson_ = openLesson(findLesson("sampling"));
  const OptionValues small_ = parseOptions("--size 32 --iterations 5");
  const Plan plan_ = planFor(lesson_, small_, found_.catalog, found_.inventory,
                             chooseDevice(found_.inventory, "cpu"), Bytes{4} << 30);
  const CaseIndices cases_ = findCases(lesson_, small_, plan_);
  const std::size_t image_ = cases_.at("plain-image");
};

TEST_F(Undecided, OnlyTheCasesOfAnUndecidedClaimGoOnAndOnlyWhileThereIsTime) {
  const auto ordersAfter = [&](const clferry::Run& run, Millis allowed) {
    return jobFor(lesson_, small_, plan_, allowed).moreRounds(run);
  };
  const auto noisy = runWith({0.5, 1.2, 0.6, 1.0, 0.8});
  const auto orders = ordersAfter(noisy, std::chrono::hours(1));
  std::set<std::size_t> chosen;
  for (const MoreRounds& each : orders) chosen.insert(each.caseIndex);
  EXPECT_EQ(chosen, (std::set{image_, cases_.at("plain-buffer")}));
  EXPECT_THAT(orders, testing::Each(Field(&MoreRounds::rounds, 30)));
  EXPECT_THAT(ordersAfter(noisy, timeForLesson(small_)), IsEmpty());
  EXPECT_THAT(ordersAfter(runWith({2, 2.01, 1.99, 2, 2}), std::chrono::hours(1)), IsEmpty());
}

TEST_F(Undecided, AClaimWhoseTruthLiesAtItsMarginIsCalledBorderline) {
  const auto verdictOn = [&](const std::vector<double>& times) {
    const auto run = runWith(times);
    return std::string(judge(lesson_.claims.at(0), run, resultsOf(run), cases_).verdict());
  };
  // The claim is that it takes over 0.75 ms, by 5%.
  EXPECT_EQ(verdictOn({0.78, 0.79, 0.785, 0.795, 0.788}), "borderline");
  EXPECT_EQ(verdictOn({0.5, 1.2, 0.6, 1.0, 0.8}), "inconclusive");
}

TEST_F(Undecided, FurtherRoundsAreComparedInTurnsSoThatTheMachinesMoodDropsOut) {
  clferry::Run run = runWith({0.5, 1.2, 0.6, 1.0, 0.8});
  const std::size_t buffer = cases_.at("plain-buffer");
  for (const std::size_t index : {image_, buffer}) run.apply(MoreRounds{index, 20});
  for (int turn = 0; turn < 20; ++turn) {
    for (const std::size_t index : {image_, buffer}) {
      Samples samples;
      samples.append({Nanos((index == image_ ? 900 + turn : 1000) * (1000 + 700 * (turn % 5)))});
      run.apply(RoundStarted{index});
      run.apply(WarmSamples{index, samples});
      run.apply(RoundFinished{.caseIndex = index, .clockProblem = {}});
    }
  }
  const Judgement found = judge(lesson_.claims.at(0), run, resultsOf(run), cases_);
  EXPECT_EQ(found.ruling, Ruling::holds);
  EXPECT_THAT(found.evidence.at(0), testing::ContainsRegex("1.10× faster .* in which both ran"));
}

TEST_F(Undecided, RoundsThatOnlyOneCaseHadDecideNothingAndAStopKeepsItsOutcome) {
  clferry::Run run = runWith({2, 2.01, 1.99, 2, 2});
  run.apply(MoreRounds{image_, 50});
  for (int turn = 0; turn < 30; ++turn) {
    Samples samples;
    samples.append({Nanos(300'000 + turn)});
    run.apply(RoundStarted{image_});
    run.apply(WarmSamples{image_, samples});
    run.apply(RoundFinished{.caseIndex = image_, .clockProblem = {}});
  }
  for (const Event& event : run.cancellation("stopped")) run.apply(event);
  EXPECT_FALSE(run.stopped());
  EXPECT_TRUE(resultsOf(run).allGood());
  EXPECT_EQ(judge(lesson_.claims.at(0), run, resultsOf(run), cases_).ruling, Ruling::holds);
}

TEST_F(Undecided, TheRunGoesOnWithTheCasesInTurnAndReplaysWhole) {
  Job job = jobOf({plan_});
  job.moreRounds = [](const clferry::Run& run) {
    return run.records()[0].untilRound > 0 ? std::vector<MoreRounds>()
                                           : std::vector<MoreRounds>{{0, 3}, {2, 3}};
  };
  PlanRunner runner(CLFERRY_WORKER);
  QSignalSpy finished(&runner, &PlanRunner::finished);
  runner.start(job);
  ASSERT_TRUE(finished.wait(120'000));
  const clferry::Run& run = *runner.runs().at(0);
  EXPECT_FALSE(run.stopped());
  EXPECT_EQ(run.records()[0].rounds.size(), 8U);
  EXPECT_EQ(run.records()[1].rounds.size(), 5U);
  EXPECT_EQ(run.records()[2].end.value().stopRule, StopRule::moreRounds);

  clferry::Run again(run.start());
  std::vector<std::size_t> turns;
  for (const Event& event : run.events() | std::views::drop(1)) {
    again.apply(decodeEvent(encode(event)));
    if (const auto* round = std::get_if<RoundStarted>(&event)) turns.push_back(round->caseIndex);
  }
  EXPECT_THAT(std::vector(turns.end() - 6, turns.end()), ElementsAre(0, 2, 0, 2, 0, 2));
  EXPECT_EQ(again.records()[0].samples.wall, run.records()[0].samples.wall);
  EXPECT_EQ(again.records()[0].calls, run.records()[0].calls);
}

}  // namespace
}  // namespace clferry
