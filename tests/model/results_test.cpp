#include "core/analysis/results/results.hpp"

#include <gmock/gmock.h>

#include "core/analysis/charts/chart_data.hpp"
#include "core/analysis/findings/findings.hpp"
#include "core/analysis/results/result_table.hpp"
#include "core/analysis/results/result_text.hpp"
#include "core/analysis/results/sweep.hpp"
#include "tests/support/invented_run.hpp"

namespace clferry {
namespace {

using test::inventedCase;
using test::InventedRun;
using testing::ElementsAre;
using testing::HasSubstr;

InventedRun threeUploads() {
  return InventedRun(
      {inventedCase("upload/a"), inventedCase("upload/b"), inventedCase("upload/c")});
}

std::vector<std::string> cells(const Results& results, std::string_view title) {
  const auto columns = resultColumns(results);
  const auto column =
      std::ranges::find(columns, title, [](auto& each) { return each.column.title; });
  std::vector<std::string> texts;
  texts.reserve(results.cases.size());
  for (const Result& result : results.cases) texts.push_back(column->cell(result).text);
  return texts;
}

TEST(Results, RankByTimeAndMarkTies) {
  const Results results = threeUploads().steady(0, 4).steady(1, 1.02).steady(2, 1).results();
  EXPECT_THAT(results.groups.at(0).cases, ElementsAre(2, 1, 0));
  EXPECT_THAT(cells(results, "#"), ElementsAre("3", "=1", "=1"));
  EXPECT_EQ(findingAbout(0, results),
            "“c” (1.00 ms) and “b” are equally fast; “c” is 4.0 times as fast as “a”.");
}

TEST(Results, TheFindingFollowsTheData) {
  EXPECT_EQ(findingAbout(0, threeUploads().steady(0, 1).steady(1, 6.3).results()),
            "“a” is fastest (1.00 ms), 6.3 times as fast as “b”.");
  EXPECT_EQ(findingAbout(0, threeUploads().steady(0, 6.3).steady(1, 1).results()),
            "“b” is fastest (1.00 ms), 6.3 times as fast as “a”.");
  EXPECT_THAT(findingAbout(0, threeUploads().steady(0, 1).rounds(1, {0.5, 2, 9}).results()),
              HasSubstr("too close to tell apart"));
  EXPECT_EQ(findingAbout(0, threeUploads().results()), "");
}

TEST(Results, AWinnerThatNeverLeftTheDeviceIsSaidToBeOne) {
  InventedRun run({inventedCase("tutorial/inside", Path::onDevice), inventedCase("tutorial/a"),
                   inventedCase("tutorial/b")});
  EXPECT_EQ(findingAbout(0, run.steady(0, 0.06).steady(1, 2).steady(2, 6).results()),
            "“inside” (60.0 µs) starts with the frame already on the device; from the host, “a” is "
            "fastest (2.00 ms), 3.0 times as fast as “b”.");
}

TEST(Results, AStreamWithoutAKernelIsCalledTheLimitAndNotTheWinner) {
  std::vector cases{inventedCase("stream/both", Path::stream),
                    inventedCase("stream/a", Path::stream), inventedCase("stream/b", Path::stream)};
  cases[0].benchmark.reference = true;
  EXPECT_EQ(findingAbout(0, InventedRun(cases).steady(0, 1).steady(1, 2).steady(2, 4).results()),
            "“both” (1.00 ms) is the limit; with a kernel, “a” is fastest (2.00 ms), 2.0 times as "
            "fast as “b”.");
}

TEST(Results, OnlyCasesWithTheSameJobAndSettingsAreRankedTogether) {
  std::vector cases{inventedCase("upload/a"), inventedCase("download/a", Path::toHost),
                    inventedCase("upload/a"), inventedCase("upload/a"), inventedCase("upload/b")};
  cases[2].settings.shape.size = {10, 10};
  cases[3].settings.set(setting::object, ObjectUse::reused);
  cases[4].role = Role::reference;
  InventedRun run(cases);
  for (std::size_t i = 0; i < cases.size(); ++i) run.steady(i, static_cast<double>(5 - i));
  EXPECT_THAT(cells(run.results(), "#"), ElementsAre("1", "1", "1", "1", ""));
}

TEST(Results, BytesAreDeclaredAndEachClockHasItsOwnLimit) {
  std::vector cases{inventedCase("upload/a"), inventedCase("copy/a", Path::onDevice),
                    inventedCase("transpose/a", Path::onDevice),
                    inventedCase("transpose/b", Path::onDevice)};
  cases[2].benchmark.work = cases[3].benchmark.work = "transpose";
  const Results results =
      InventedRun(cases).steady(0, 1).steady(1, 2).steady(2, 4).steady(3, 1).results();
  EXPECT_THAT(cells(results, "Rate"),
              ElementsAre("4.00 GB/s", "4.00 GB/s", "2.00 GB/s", "8.00 GB/s"));
  EXPECT_THAT(cells(results, "Of best copy"), ElementsAre("100%", "100%", "50%", "200%"));
  EXPECT_NEAR(results.cases[2].device.value().limit.value().rate.gbPerSecond, 8, 1e-3);
}

TEST(Results, AFailedCaseHasNoFiguresAndSetsNoLimit) {
  for (const Outcome outcome :
       {Outcome::wrongData, Outcome::error, Outcome::crashed, Outcome::timedOut}) {
    const Results results =
        threeUploads().rounds(0, {0.1, 0.1}).end(0, outcome, "why").steady(1, 2).results();
    EXPECT_FALSE(results.cases[0].wall || results.cases[0].device || results.cases[0].rank);
    EXPECT_EQ(limitCell(results.cases[1], results).text, "100%");
    EXPECT_EQ(failuresOf(results), "“a” failed, with " + std::string(name(outcome)) + ": why");
  }
}

TEST(Results, ACancelledCaseKeepsItsFiguresAndTheColdSampleStaysApart) {
  const Result result =
      threeUploads().rounds(0, {2, 2}).end(0, Outcome::cancelled, "why").results().cases[0];
  EXPECT_EQ(result.cold, Millis(100));
  EXPECT_EQ(result.wall.value().timing.samples, 6U);
  EXPECT_LT(result.wall.value().timing.p99, Millis(2.1));
}

TEST(Results, ARouteThatMovesNothingHasALatencyAndNoRate) {
  std::vector cases{inventedCase("upload/shares"), inventedCase("upload/copies"),
                    inventedCase("upload/write")};
  cases[0].benchmark.mayShareMemory = cases[1].benchmark.mayShareMemory = true;
  const Results results =
      InventedRun(cases).steady(0, 1, 0.02).steady(1, 4, 2.5).steady(2, 4, 3).results();
  EXPECT_THAT(cells(results, "Rate"), ElementsAre("zero copy", "1.00 GB/s", "1.00 GB/s"));
  EXPECT_THAT(cells(results, "Of best copy"), ElementsAre("", "100%", "100%"));
  EXPECT_EQ(noteOf(results.cases[0]), "20.0 µs without the reading");
}

TEST(Results, ARouteThatMayShareMemorySetsNoLimit) {
  std::vector cases{inventedCase("upload/shares"), inventedCase("upload/write")};
  cases[0].benchmark.mayShareMemory = true;
  EXPECT_THAT(cells(InventedRun(cases).steady(0, 3).steady(1, 4).results(), "Of best copy"),
              ElementsAre("133%", "100%"));
  EXPECT_TRUE(InventedRun(cases).steady(0, 1, 3).steady(1, 4).results().cases[0].zeroCopy)
      << "by the event clock";
}

TEST(Results, OneRoundGivesNoRankAndAStoppedRunSaysSo) {
  InventedRun invented = threeUploads();
  invented.rounds(0, {1}).rounds(1, {20});
  EXPECT_THAT(cells(invented.results(), "#"), ElementsAre("", "", ""));
  EXPECT_EQ(findingAbout(0, invented.results()), "There are too few rounds to rank.");
  auto run = invented.run();
  for (const Event& event : run.cancellation("why")) run.apply(event);
  EXPECT_THAT(describe(run), HasSubstr("stopped early"));
}

TEST(Results, NothingIsRankedBehindAFasterCaseThatHasTooFewRounds) {
  const auto stoppedWith = [](double single) {
    auto run = threeUploads().rounds(0, {3, 3.1}).rounds(1, {single}).run();
    for (const Event& event : run.cancellation("why")) run.apply(event);
    return resultsOf(run);
  };
  EXPECT_THAT(cells(stoppedWith(1), "#"), ElementsAre("", "", ""));
  EXPECT_EQ(findingAbout(0, stoppedWith(1)), "There are too few rounds to rank.");
  EXPECT_THAT(cells(stoppedWith(9), "#"), ElementsAre("1", "", ""));
  EXPECT_THAT(findingAbout(0, stoppedWith(9)), HasSubstr("That leaves out 2 routes"));
}

TEST(Results, ASweepNamesNoLeaderUntilEverySizeIsRanked) {
  std::vector<Case> cases;
  for (const std::uint32_t side : {100U, 200U, 400U}) {
    for (const char* key : {"upload/a", "upload/b"})
      cases.emplace_back(inventedCase(key)).settings.shape.size = {side, side};
  }
  InventedRun run(cases);
  run.steady(0, 1).steady(1, 2).steady(2, 1).steady(3, 2).rounds(4, {8, 8}).rounds(5, {3});
  EXPECT_EQ(sweepsOf(run.results()).at(0).finding, "");
  EXPECT_THAT(sweepsOf(run.rounds(5, {3}).results()).at(0).finding, HasSubstr("“b” takes over"));
}

TEST(Results, ATightCaseTakesItsIntervalFromTheRoundsThatDidNotStopIt) {
  const auto marginBy = [](StopRule rule) {
    auto run = threeUploads().rounds(0, {1, 1, 1, 1, 0.9, 1.1, 0.95, 1.05, 1}).run();
    run.apply(CaseFinished{0, Outcome::ok, {}, rule});
    return resultsOf(run).cases[0].wall.value().timing.estimate.margin().value();
  };
  EXPECT_GT(marginBy(StopRule::tight), 2 * marginBy(StopRule::timeCap));
}

TEST(Results, AShareSaysWhatItIsOfAndWhyItIsOverTheWhole) {
  std::vector cases{inventedCase("upload/shares"), inventedCase("upload/write")};
  cases[0].benchmark.mayShareMemory = true;
  const Results results = InventedRun(cases).steady(0, 3).steady(1, 4).results();
  EXPECT_EQ(describeShare(results.cases[0].wall.value(), results),
            "133% of the 1.00 GB/s of “write”, the best copy to the device, first use included");
  EXPECT_THAT(cells(results, "Notes"),
              ElementsAre("over its limit, as the driver need not copy the whole frame", ""));
}

TEST(Results, TheFootnoteNamesEveryLimitOfAPath) {
  InventedRun invented({inventedCase("tutorial/write"), inventedCase("upload/pinned")});
  auto run = invented.steady(1, 2).run();
  run.apply(RoundStarted{0});
  run.apply(WarmSamples{0, {{std::chrono::milliseconds(1)}, {}, {}}});
  EXPECT_EQ(footnotesOf(resultsOf(run)).at(0),
            "The best copies: 4.00 GB/s to the device (“write”); 2.00 GB/s to the "
            "device, first use included (“pinned”).");
}

TEST(Results, AReferenceDoesNotShareItsLabelWithAChosenRow) {
  std::vector cases{inventedCase("round-trip/pinned"), inventedCase("round-trip/pinned")};
  cases[0].settings.set(setting::object, ObjectUse::fresh);
  cases[1].settings.set(setting::object, ObjectUse::reused);
  cases[1].role = Role::reference;
  EXPECT_THAT(cells(InventedRun(cases).results(), "Route"),
              ElementsAre("pinned", "pinned, reused (reference)"));
}

TEST(Results, ANoisyLeaderDoesNotTieCasesThatClearlyDiffer) {
  const Results results =
      threeUploads().rounds(0, {0.2, 0.9, 4}).steady(1, 1).steady(2, 2).results();
  EXPECT_THAT(cells(results, "#"), ElementsAre("=1", "=1", "3"));
}

TEST(Results, AFrameThatMayFitACacheIsMarked) {
  std::vector cases{inventedCase("upload/a"), inventedCase("upload/a")};
  cases[1].settings.shape.size = {8192, 8192};
  const Results results = InventedRun(cases).results();
  EXPECT_TRUE(results.cases[0].mayFitCache);
  EXPECT_FALSE(results.cases[1].mayFitCache);
}

template <class Content>
Content contentOf(ChartKind kind, const InventedRun& run, std::size_t chosen = 0) {
  return std::get<Content>(chartOf(kind, run.run(), run.results(), chosen).content);
}

TEST(ChartData, ComparisonIsInRankOrderWithTheLimitAsATime) {
  const auto bars = contentOf<Bars>(
      ChartKind::comparison, threeUploads().steady(0, 4).steady(1, 1).end(2, Outcome::crashed));
  ASSERT_EQ(bars.size(), 3U);
  EXPECT_EQ(bars[1].subject.label, "a");
  EXPECT_NEAR(bars[1].limit.value().count(), 1, 1e-9);
  EXPECT_EQ(bars[2].text, "crashed");
}

TEST(ChartData, ConvergenceIsTheRunningMeanThinnedToAFewHundredPoints) {
  InventedRun run = threeUploads();
  run.rounds(0, std::vector(10'000, 1.0)).rounds(0, std::vector(10'000, 3.0));
  const auto points = contentOf<Curves>(ChartKind::convergence, run).at(0).points;
  EXPECT_LT(points.size(), 500U);
  EXPECT_EQ(points.back().iterations, 60'000U);
  EXPECT_NEAR(points.back().mean.count(), 2, 1e-6);
}

TEST(ChartData, DistributionAccountsForEverySample) {
  InventedRun run = threeUploads();
  run.rounds(0, std::vector(200, 1.0)).rounds(0, {50});
  const auto histogram = contentOf<Histograms>(ChartKind::distribution, run).at(0);
  std::size_t shown = 0;
  for (const auto& bin : histogram.bins) shown += bin.samples;
  EXPECT_EQ(shown, 600U);
  EXPECT_EQ(histogram.tail.value().samples, 3U);
}

TEST(ChartData, PhasesShowTheirShares) {
  const auto bars = contentOf<Bars>(ChartKind::phases, threeUploads().steady(1, 4), 1);
  ASSERT_EQ(bars.size(), 2U);
  EXPECT_EQ(bars[0].subject.label + " " + bars[0].text, "Transfer 3.00 ms · 75%");
}

}  // namespace
}  // namespace clferry
