#include "core/analysis/results/sweep.hpp"

#include <gmock/gmock.h>

#include "core/analysis/charts/chart_data.hpp"
#include "tests/support/invented_run.hpp"

namespace clferry {
namespace {

using test::refusal;
using testing::ElementsAre;
using testing::HasSubstr;

struct Model {
  std::string key;
  double latency;  ///< Milliseconds.
  double peak;     ///< GB/s.
  bool mayShareMemory = false;
};

test::InventedRun swept(const std::vector<Model>& routes) {
  std::vector<Case> cases;
  for (const Size size : parseSizes("64..4096")) {
    for (const Model& route : routes) {
      cases.push_back(test::inventedCase(route.key));
      cases.back().settings.shape.size = size;
      cases.back().benchmark.mayShareMemory = route.mayShareMemory;
    }
  }
  test::InventedRun run(cases);
  for (std::size_t i = 0; i < cases.size(); ++i) {
    const Model& route = routes[i % routes.size()];
    run.steady(
        i, route.latency + static_cast<double>(cases[i].settings.shape.bytes()) / route.peak / 1e6);
  }
  return run;
}

TEST(Sweep, RecoversLatencyAndPeakAndNamesWhereTheLeadChanges) {
  // The two take the same time at 1 MB, which lies between 256² and 1024² floats.
  const Results results = swept({{"upload/nimble", 0.01, 5}, {"upload/wide", 0.15, 50}}).results();
  EXPECT_EQ(results.cases.back().colour, 1U) << "a route keeps its colour at every size";
  const Sweep sweep = sweepsOf(results).at(0);
  EXPECT_EQ(describe(sweep.routes[0], results), "peak 5.00 GB/s, latency 10.0 µs");
  EXPECT_EQ(describe(sweep.routes[1], results), "peak 50.0 GB/s, latency 150 µs");
  EXPECT_EQ(sweep.finding,
            "“nimble” leads on small frames; “wide” takes over between 256×256 and 512×512.");
  EXPECT_EQ(
      sweepsOf(swept({{"upload/a", 0.01, 5}, {"upload/b", 0.01, 50}}).results()).at(0).finding,
      "No route is clearly faster than “b” at any size.");
}

TEST(Sweep, ARouteLeadsNeitherWhereItsDataWasWrongNorWhereItDidNotRun) {
  std::vector<Case> cases;
  for (const Size size : parseSizes("64..128")) {
    for (const char* key : {"upload/a", "upload/b"}) {
      cases.push_back(test::inventedCase(key));
      cases.back().settings.shape.size = size;
    }
  }
  test::InventedRun run(cases);
  run.steady(0, 2).end(1, Outcome::wrongData, "a pixel").steady(2, 8).steady(3, 4);
  EXPECT_EQ(sweepsOf(run.results()).at(0).finding,
            "“a” leads on small frames; “b” takes over between 64×64 and 128×128.");

  cases.erase(cases.begin() + 1);
  EXPECT_EQ(sweepsOf(test::InventedRun(cases).steady(0, 2).steady(1, 8).steady(2, 4).results())
                .at(0)
                .finding,
            "");
}

TEST(Sweep, ShowsZeroCopyEvenAtSizesWhereLatencyHidesIt) {
  const auto run = swept({{"upload/write", 0.03, 10},
                          {"upload/shares", 0.03, 1e9, true},
                          {"upload/copies", 0.03, 12, true}});
  const Results results = run.results();
  for (const Result& result : results.cases)
    EXPECT_EQ(result.zeroCopy, result.label == "shares") << result.spec.id();
  const ChartData chart = chartOf(ChartKind::sweep, run.run(), results, 0);
  EXPECT_EQ(std::get<RateCurves>(chart.content).size(), 2U);
  EXPECT_THAT(chart.note, HasSubstr("without a rate: shares"));
}

TEST(Sweep, OneSizeIsNoSweepWhateverBytesItsRoutesCount) {
  const test::InventedRun run(
      {test::inventedCase("tutorial/a"), test::inventedCase("tutorial/b", Path::onDevice)});
  EXPECT_TRUE(sweepsOf(run.results()).empty());
}

TEST(Sweep, ClaimsNoPeakWhereOnlyLatencyWasSeen) {
  EXPECT_FALSE(fitLatencyAndPeak(std::vector<Measured>{{100, Millis(1)}, {400, Millis(1.01)}}));
  EXPECT_FALSE(fitLatencyAndPeak(std::vector<Measured>{{100, Millis(1)}}));
}

TEST(Sweep, ARangeDoublesAndEndsWithItsLastSize) {
  EXPECT_THAT(parseSizes("500..2100"),
              ElementsAre(Size{500, 500}, Size{1000, 1000}, Size{2000, 2000}, Size{2100, 2100}));
  EXPECT_THAT(parseSizes("960x540..1920x1080"), ElementsAre(Size{960, 540}, Size{1920, 1080}));
  EXPECT_THAT(refusal([] { parseSizes("512..64"); }), HasSubstr("smaller size first"));
}

TEST(Layout, APitchOrOffsetThatCannotHoldThePixelsIsRefusedWithTheNearestThatCan) {
  const auto cause = [](Bytes offset, std::optional<Bytes> pitch, const char* region = "1x1+0+0") {
    return refusal([&] {
      Settings settings{{{100, 50}, PixelType::f32}};
      if (pitch) settings.set(setting::pitch, *pitch);
      checkLayout(
          settings.set(setting::hostOffset, offset).set(setting::region, parseRegion(region)));
    });
  };
  EXPECT_EQ(cause(64, 404, "90x43+10+7"), "(accepted)");
  EXPECT_THAT(cause(7, {}), HasSubstr("the nearest that can is 8"));
  EXPECT_THAT(cause(5000, {}), HasSubstr("the nearest that can is 4092"));
  EXPECT_THAT(cause(0, 100), HasSubstr("the nearest that can is 400"));
  EXPECT_THAT(cause(0, 405), HasSubstr("the nearest that can is 404"));
  EXPECT_THAT(cause(0, {}, "90x43+11+7"), HasSubstr("reaches outside"));
  EXPECT_THAT(cause(0, {}, "90x43"), HasSubstr("write WxH+X+Y"));
}

}  // namespace
}  // namespace clferry
