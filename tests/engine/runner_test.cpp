#include "core/engine/runner.hpp"

#include <gmock/gmock.h>

#include "tests/support/on_device.hpp"

namespace clferry {
namespace {

using namespace std::chrono_literals;
using test::measure;
using test::planOf;
using test::requestOf;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

TEST(Runner, TakesExactlyTheCountInInterleavedRoundsWithTheColdSampleApart) {
  const auto run = test::runToEnd({planOf(requestOf({"tutorial/write-*"}, 23))});
  std::vector<std::size_t> turns;
  for (const Event& event : run.events()) {
    if (const auto* round = std::get_if<RoundStarted>(&event)) turns.push_back(round->caseIndex);
  }
  EXPECT_THAT(turns, ElementsAre(0, 1, 0, 1, 0, 1, 0, 1, 0, 1));
  for (const Result& result : resultsOf(run).cases) {
    EXPECT_EQ(result.wall.value().timing.samples, 23U);
    EXPECT_EQ(result.device.value().timing.samples, 23U);
    EXPECT_TRUE(result.cold);
    EXPECT_EQ(result.stopRule, StopRule::count);
  }
}

TEST(Runner, AutoStopsByItselfWithAnInterval) {
  Request request = requestOf({"faulty/dawdles"}, 0);
  request.conditions.iterations.reset();
  const Result result = measure(request).cases.at(0);
  EXPECT_EQ(result.outcome, Outcome::ok);
  EXPECT_NE(result.stopRule.value(), StopRule::count);
  EXPECT_TRUE(result.wall.value().timing.estimate.interval());
}

TEST(Runner, StaleShiftedPartialAndUntransposedDataAreWrongData) {
  const std::map<std::string, std::string> faults{
      {"stale", "in the test pattern, pixel (0, 0) was never written"},
      {"shifted", "in the test pattern, pixel (0, 1) is"},
      {"partial", "pixel (20, 20) was never written"},
      {"not-transposed", "pixel (1, 0) is"},
      {"tires", "in the round's last sample, pixel (0, 0) was never written"}};
  for (const PixelType pixel : allOf<PixelType>()) {
    for (const auto& [word, text] : faults) {
      const Results results =
          measure(requestOf({"faulty/" + word, "faulty/none"}, 1, {21, 21}, pixel));
      EXPECT_EQ(results.cases[0].outcome, Outcome::wrongData) << word << name(pixel);
      EXPECT_THAT(results.cases[0].reason, HasSubstr(text));
      EXPECT_FALSE(results.cases[0].wall || results.cases[0].rank);
      EXPECT_EQ(results.cases[1].outcome, Outcome::ok);
    }
  }
}

TEST(Runner, AWrongResultComesWithItsDifference) {
  const auto run = test::runToEnd({planOf(requestOf({"faulty/partial"}, 1))});
  const Picture* difference = run.picture(PictureKind::difference, 0);
  ASSERT_NE(difference, nullptr);
  EXPECT_GT(difference->pixels.value(36, 22), 0);
  EXPECT_EQ(difference->pixels.value(35, 22), 0);
  EXPECT_THAT(run.records()[0].end.value().reason, HasSubstr("1 of 851 pixels differ"));
}

TEST(Runner, AnErrorIsNotFiledAsUnsupportedAndCostsOneCase) {
  const Results results = measure(requestOf({"faulty/throws", "copy/enqueue"}, 2));
  EXPECT_EQ(results.cases[0].outcome, Outcome::error);
  EXPECT_EQ(results.cases[0].reason, "clEnqueueWriteBuffer failed with CL_OUT_OF_RESOURCES");
  EXPECT_EQ(results.cases[1].outcome, Outcome::ok);
}

TEST(Runner, AMissingFeatureIsUnsupportedWithItsName) {
  DeviceInfo device = test::testDevice();
  device.images = false;
  const Results results = measure(requestOf({"tutorial/write-*"}, 1), device);
  EXPECT_EQ(results.cases[1].outcome, Outcome::unsupported);
  EXPECT_EQ(results.cases[1].reason, "the device has no images");
  EXPECT_TRUE(results.allGood());
}

TEST(Runner, ADelayShowsInItsPhaseAndThePhasesSumToTheWallTime) {
  const auto run = test::runToEnd({planOf(requestOf({"faulty/dawdles"}, 5))});
  const Samples& samples = run.records()[0].samples;
  ASSERT_EQ(samples.size(), 5U);
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const Sample sample = samples.at(i);
    EXPECT_GE(sample.phases.at(Phase::fill), 3ms);
    EXPECT_EQ(sample.phases.at(Phase::fill) + sample.phases.at(Phase::transfer), sample.wall);
  }
}

TEST(Runner, WorksOnItsOwnThreadAndKeepsItsSamplesWhenStopped) {
  const Plan plan = planOf(requestOf({"faulty/dawdles", "faulty/none"}, 1'000'000));
  clferry::Run run({{}, {}, {}, plan});
  const std::stop_source stop;
  std::thread::id thread;
  Runner(test::testBenchmarks(), {plan}, stop.get_token(), [&](const Event& event) {
    run.apply(event);
    thread = std::this_thread::get_id();
    if (std::holds_alternative<WarmSamples>(event)) stop.request_stop();
  }).wait();
  EXPECT_NE(thread, std::this_thread::get_id());
  EXPECT_TRUE(run.stopped());
  const Results results = resultsOf(run);
  EXPECT_TRUE(results.cases[0].wall);
  for (const Result& result : results.cases) EXPECT_EQ(result.outcome, Outcome::cancelled);
}

TEST(Runner, PicturesAreTheUsersFrameAndTheDevicesTranspose) {
  const Frame image = test::noise({{37, 23}, PixelType::f32});
  const auto run = test::runToEnd({.plan = planOf(requestOf({}, 1)), .image = image});
  ASSERT_NE(run.picture(PictureKind::transpose), nullptr);
  EXPECT_EQ(run.picture(PictureKind::frame)->checksum, checksum(image));
  EXPECT_EQ(run.picture(PictureKind::transpose)->pixels, test::transposeOf(image));
  EXPECT_TRUE(run.problems().empty());
}

TEST(Runner, AWrongTransposeIsShownAsTheDeviceGaveItAndCalledWrong) {
  Benchmarks list = test::testBenchmarks();
  const auto keyed = [&](std::string_view key) {
    return std::ranges::find(list, key, [](const Benchmark& each) { return each.info.key; });
  };
  std::ranges::find(list, true, &Benchmark::pictured)->setUp = keyed("faulty/none")->setUp;
  const Plan plan = planOf(requestOf({}, 1, {21, 21}));
  const Frame image = test::noise(plan.pictured);
  clferry::Run run({{}, {}, {}, plan});
  Runner(list, {.plan = plan, .image = image}, {}, [&](const Event& event) {
    run.apply(event);
  }).wait();
  EXPECT_EQ(run.picture(PictureKind::transpose)->pixels, image);
  ASSERT_EQ(run.problems().size(), 1U);
  EXPECT_THAT(run.problems()[0], AllOf(HasSubstr("transpose is wrong"), HasSubstr("pixel (1, 0)")));
}

}  // namespace
}  // namespace clferry
