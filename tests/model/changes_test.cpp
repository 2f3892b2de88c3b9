#include "core/analysis/changes/changes.hpp"

#include <gmock/gmock.h>

#include "core/analysis/changes/change_text.hpp"
#include "core/analysis/charts/chart_overlay.hpp"
#include "tests/support/invented_run.hpp"

namespace clferry {
namespace {

using testing::Contains;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

struct Making {
  std::vector<double> times{1, 2, 3, 4};  ///< Of the routes a, b, c and d, in milliseconds.
  double machine = 1;                     ///< Slows the routes and the control alike.
  std::string device = "Invented";
  double mood = 0;  ///< How much a pass over the cases differs from the next.
  std::uint64_t seed = 1;
  Path path = Path::toDevice;
};

/// Twenty rounds, each with 2% of noise of its own.
NamedRun made(const Making& making, const std::string& file = {}) {
  std::vector<Case> cases;
  for (char key = 'a'; cases.size() < making.times.size(); ++key) {
    cases.push_back(test::inventedCase(std::string("upload/") + key, making.path));
  }
  DeviceInfo device = test::inventedDevice();
  device.name = making.device;
  test::InventedRun run(cases, device);
  auto random = test::seeded(making.seed);
  std::normal_distribution<double> normal;
  for (int pass = 0; pass < 20; ++pass) {
    const double machine = making.machine * std::exp(making.mood * normal(random));
    const auto noisy = [&](double time) {
      return time * machine * std::exp(0.02 * normal(random));
    };
    for (std::size_t i = 0; i < cases.size(); ++i)
      run.control(noisy(1)).rounds(i, {noisy(making.times[i])});
  }
  for (std::size_t i = 0; i < cases.size(); ++i) run.end(i, Outcome::ok);
  return NamedRun(std::make_shared<Run>(run.finish().run()), file);
}

std::vector<Verdict> verdictsOf(const Making& before, const Making& after) {
  const std::array runs{made(before), made(after)};
  std::vector<Verdict> verdicts;
  for (const Change& change : changesOf(runs[0], runs[1]).cases) {
    verdicts.push_back(change.comparison.value().verdict);
  }
  return verdicts;
}

using enum Verdict;

TEST(Changes, OnlyTheRouteThatChangedIsCalledSo) {
  EXPECT_THAT(verdictsOf({}, {.times = {1, 2.6, 3, 3}, .seed = 2}),
              ElementsAre(same, slower, same, faster));
}

TEST(Changes, AMachineThatMovedIsNoChangeButADriverThatSlowedEveryRouteIs) {
  EXPECT_THAT(verdictsOf({}, {.machine = 1.3, .seed = 2}), Each(inconclusive));
  EXPECT_THAT(verdictsOf({}, {.times = {1.3, 2.6, 3.9, 5.2}, .seed = 2}), Each(slower));
  const std::array runs{made({}), made({.machine = 1.3})};
  EXPECT_THAT(caveatsOf(changesOf(runs[0], runs[1])),
              Contains(HasSubstr("itself moved: a plain copy on it was 1.30× slower")));
}

TEST(Changes, AMachineThatMovedExcusesRoutesUpToTheSquareOfTheControlsRatio) {
  EXPECT_THAT(verdictsOf({}, {.times = {1.25, 2.5, 3.75, 5}, .machine = 1.3, .seed = 2}),
              Each(inconclusive));
  EXPECT_THAT(verdictsOf({}, {.times = {1.6, 3.2, 4.8, 6.4}, .machine = 1.3, .seed = 2}),
              Each(slower));
}

TEST(Changes, ARouteThatDidNotFollowAFasterMachineIsNotSlower) {
  EXPECT_EQ(verdictsOf({}, {.times = {1.3, 2, 3, 4}, .machine = 1 / 1.3}).front(), inconclusive);
}

TEST(Changes, TheHostsControlExcusesNeitherAnotherDeviceNorWorkInsideAGpu) {
  EXPECT_THAT(verdictsOf({}, {.machine = 1.3, .device = "Other"}), Each(slower));
  EXPECT_THAT(verdictsOf({.path = Path::onDevice}, {.machine = 1.3, .path = Path::onDevice}),
              Each(slower));
}

TEST(Changes, OnARestlessMachineFewRowsCryWolfAndADelayIsCaught) {
  auto random = test::seeded(5);
  std::lognormal_distribution<double> drift(0, 0.07);
  std::ptrdiff_t wrong = 0;
  int caught = 0;
  for (std::uint64_t pair = 0; pair < 20; ++pair) {
    const auto restless = [&](double delay) {
      return Making{
          .times = {delay, 2, 3, 4}, .machine = drift(random), .mood = 0.1, .seed = random()};
    };
    const Making baseline = restless(1);
    wrong += std::ranges::count_if(verdictsOf(baseline, restless(1)),
                                   [](Verdict each) { return each == faster || each == slower; });
    caught += verdictsOf(baseline, restless(1.3)).front() == slower ? 1 : 0;
  }
  EXPECT_LE(wrong, 4);
  EXPECT_GE(caught, 18);
}

TEST(Changes, ARegressionIsSlowerByMoreThanTheToleranceOrAFailure) {
  const std::array runs{made({}), made({.times = {1.3, 2, 3}})};
  const Changes changes = changesOf(runs[0], runs[1]);
  EXPECT_TRUE(isRegression(changes.cases[0], 0.25));
  EXPECT_FALSE(isRegression(changes.cases[0], 0.35));
  EXPECT_FALSE(isRegression(changes.cases[1], 0));
  EXPECT_EQ(changeColumns().back().cell(changes.cases[3]).text, "only in the baseline");
  EXPECT_THAT(summaryOf(changes),
              HasSubstr("1 slower, 2 same. “a” differs most: 1.30 times as slow"));

  test::InventedRun broken({test::inventedCase("upload/a")});
  const NamedRun wrong(
      std::make_shared<clferry::Run>(broken.end(0, Outcome::wrongData, "pixel").run()));
  EXPECT_TRUE(isRegression(changesOf(runs[0], wrong).cases[0], 10));
}

TEST(Changes, TheGateSaysWhichCasesItCouldNotJudge) {
  test::InventedRun lacking({test::inventedCase("upload/a"), test::inventedCase("upload/b")});
  lacking.end(0, Outcome::unsupported, "no images").steady(1, 2);
  const std::array runs{made({.times = {1, 2, 3}}),
                        NamedRun(std::make_shared<clferry::Run>(lacking.run()))};
  const Changes changes = changesOf(runs[0], runs[1]);
  EXPECT_THAT(gateRemarkOn(changes.cases[0], 0.1),
              HasSubstr("not judged, as it is unsupported: no images"));
  EXPECT_EQ(gateRemarkOn(changes.cases[1], 0.1), "");
  EXPECT_THAT(gateRemarkOn(changes.cases[2], 0.1), HasSubstr("as it is only in the baseline"));
}

TEST(Changes, ARunThatAlsoHasTheDefaultSettingsDiffersFromOneThatLacksThem) {
  const Case aligned = test::inventedCase("upload/a");
  Case shifted = aligned;
  shifted.settings.set(setting::hostOffset, 4);
  const test::InventedRun both({aligned, shifted});
  const test::InventedRun one({shifted});
  EXPECT_EQ(describeDifferences(std::array{&both.run(), &one.run()}),
            "Settings: default, offset 4 → offset 4.");
}

TEST(NamedRuns, AreNamedByWhatTellsThemApartAndTheirDifferencesAreStated) {
  const auto namesFor = [](std::vector<NamedRun> runs) {
    nameRuns(runs);
    return runs[0].name + "|" + runs[1].name;
  };
  const Making other{.device = "Other"};
  EXPECT_EQ(namesFor({made({}, "old"), made(other, "new")}), "old|new");
  EXPECT_EQ(namesFor({made({}, "both"), made(other, "both")}), "Invented|Other");
  EXPECT_EQ(namesFor({made({}, "run"), made({}, "run")}), "run (1)|run (2)");
  const std::array runs{made({}), made(other)};
  EXPECT_EQ(describeDifferences(std::array{runs[0].run.get(), runs[1].run.get()}),
            "Device: Invented → Other.");
}

std::vector<NamedRun> classOf(std::size_t count) {
  std::vector<NamedRun> runs;
  for (std::size_t i = 1; i <= count; ++i) {
    runs.push_back(made({.machine = static_cast<double>(i)}, "run " + std::to_string(i)));
  }
  return runs;
}

TEST(Overlay, UpToEightRunsAreEachDrawnAndCanBeHidden) {
  const auto runs = classOf(8);
  for (const ChartKind kind : {ChartKind::comparison, ChartKind::convergence,
                               ChartKind::distribution, ChartKind::phases}) {
    const ChartData chart = chartOf(kind, runs, {1, 3, 0});
    EXPECT_EQ(seriesOf(chart).size(), 8U) << name(kind);
    EXPECT_EQ(seriesOf(withoutSeries(chart, {"run 1"})).front(), "run 2");
  }
  const auto bars = std::get<Bars>(chartOf(ChartKind::comparison, runs, {1, 3, 0}).content);
  EXPECT_EQ(bars.back().subject.label + ", " + bars.back().subject.run, "d, run 8");
  EXPECT_NEAR(bars.back().estimate.value().median.count(), 32, 0.5);
}

TEST(Overlay, MoreRunsAreADistribution) {
  const auto runs = classOf(9);
  const Bar bar = std::get<Bars>(chartOf(ChartKind::comparison, runs, {1, 0, 0}).content).at(0);
  EXPECT_NEAR(bar.estimate.value().median.count(), 5, 0.1);
  EXPECT_NEAR(bar.spread.value().middleHalf.high.count(), 7, 0.1);
  EXPECT_EQ(std::ranges::find(bar.spread->runs, true, &Spread::Member::marked)->run, "run 2");
  EXPECT_EQ(
      std::get<Histograms>(chartOf(ChartKind::distribution, runs, {}).content).at(0).timing.samples,
      9U);

  const ChartData chart = chartOf(ChartKind::convergence, runs, {1, 0, 0});
  EXPECT_THAT(seriesOf(chart), ElementsAre("Fastest run", "Median run", "Slowest run", "run 2"));
  EXPECT_NEAR(std::get<Curves>(chart.content)[2].points.back().mean.count(), 9, 0.2);
}

}  // namespace
}  // namespace clferry
