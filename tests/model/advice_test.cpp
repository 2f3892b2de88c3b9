#include <gmock/gmock.h>

#include "core/advice/answer_text.hpp"
#include "core/advice/code/code.hpp"
#include "core/advice/code/template.hpp"
#include "core/analysis/results/result_text.hpp"
#include "tests/support/invented_run.hpp"

namespace clferry::advice {
namespace {

using namespace std::chrono_literals;
using test::InventedRun;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class Advice : public testing::Test {
 protected:
  Advice() {
    candidates_.plan.device = test::inventedDevice();
    for (const std::string way : {"write", "map", "pinned", "staged", "use-host-ptr"}) {
      Case& spec = candidates_.plan.cases.emplace_back(test::inventedCase("upload/buffer-" + way));
      spec.benchmark.label = way;
      spec.settings.set(setting::object, ObjectUse::fresh);
    }
  }

  [[nodiscard]] std::optional<Pass> next(Millis elapsed = {}) const {
    return nextPass(candidates_.plan, passes_, elapsed, 20s);
  }

  /// Runs the next pass, in which `measure` says what happens to each route.
  void pass(const std::function<void(InventedRun&, std::size_t, const std::string&)>& measure) {
    const Plan plan = next().value().plan;
    InventedRun invented(plan.cases);
    for (std::size_t i = 0; i < plan.cases.size(); ++i) {
      measure(invented, i, plan.cases[i].benchmark.label);
    }
    RunStarted start = invented.run().start();
    start.plan = plan;
    clferry::Run& run = passes_.emplace_back(start);
    for (const Event& event : invented.run().events()) {
      if (!std::holds_alternative<RunStarted>(event)) run.apply(event);
    }
  }

  /// A time of zero stands for wrong data.
  void steadyPass(const std::map<std::string, double>& times) {
    pass([&](InventedRun& run, std::size_t index, const std::string& way) {
      if (times.at(way) > 0) return void(run.steady(index, times.at(way)));
      run.rounds(index, {0.1, 0.1, 0.1}).end(index, Outcome::wrongData, "pixel (3, 4) differs");
    });
  }

  [[nodiscard]] std::vector<std::string> nextRoutes() const {
    const Plan plan = next().value().plan;
    std::vector<std::string> ways(plan.cases.size());
    std::ranges::transform(plan.cases, ways.begin(),
                           [](const Case& spec) { return spec.benchmark.label; });
    return ways;
  }

  [[nodiscard]] Answer answer(double framesPerSecond = 100, bool stopped = false) const {
    return answerFrom({.framesPerSecond = framesPerSecond}, candidates_, passes_, stopped);
  }

  [[nodiscard]] std::vector<std::string> ranking() const {
    std::vector<std::string> rows;
    for (const Ranked& route : answer().routes) {
      rows.push_back(describe(route.rank) + " " + route.label);
    }
    return rows;
  }

  const std::map<std::string, double> clearTimes_{
      {"write", 4}, {"map", 8}, {"pinned", 1}, {"staged", 1.01}, {"use-host-ptr", 2}};
  Candidates candidates_;
  std::vector<clferry::Run> passes_;
};

TEST_F(Advice, DropsClearLosersButKeepsThePlainWrite) {
  EXPECT_EQ(nextRoutes().size(), 5);
  steadyPass(clearTimes_);
  EXPECT_THAT(nextRoutes(), ElementsAre("write", "pinned", "staged"));
  EXPECT_GE(next().value().plan.conditions.iterations, samplesForP99);
  steadyPass(clearTimes_);
  EXPECT_FALSE(next());
  EXPECT_THAT(ranking(),
              ElementsAre("=1 pinned", "=1 staged", "3 use-host-ptr", "4 write", "5 map"));
  EXPECT_TRUE(answer().allGood());
}

TEST_F(Advice, PutsOverlapFirstOnlyIfItGainsSomething) {
  candidates_.plan.cases.at(2).benchmark.path = Path::stream;
  std::map times = clearTimes_;
  steadyPass(times);
  EXPECT_EQ(answer().routes.at(0).label, "staged");

  passes_.clear();
  times["staged"] = 1.2;
  steadyPass(times);
  EXPECT_EQ(answer().routes.at(0).label, "pinned");
}

TEST_F(Advice, KeepsRoutesThatNoiseHidesAndEndsAfterThreePasses) {
  const auto noisy = [](InventedRun& run, std::size_t index, const std::string&) {
    const double time = 1 + 0.1 * static_cast<double>(index);
    run.rounds(index, {time / 2, time * 2, time, time * 0.7, time * 1.5}).end(index, Outcome::ok);
  };
  for (std::size_t i = 0; i < mostPasses; ++i) {
    EXPECT_EQ(nextRoutes().size(), 5);
    pass(noisy);
  }
  EXPECT_FALSE(next());
  EXPECT_THAT(verdictOf(answer()), HasSubstr("nothing beats a plain write. 4 other routes tie"));
}

TEST_F(Advice, CrownsNoRouteWhileAFasterOneHasTooFewRounds) {
  pass([](InventedRun& run, std::size_t index, const std::string& way) {
    run.rounds(index, way == "write" ? std::vector{4.0, 4.1} : std::vector{1.0});
  });
  EXPECT_EQ(verdictOf(answer(100, true)), "Stopped before the routes could be compared.");
}

TEST_F(Advice, PlansOnlyWhatFitsTheTimeLeft) {
  steadyPass(clearTimes_);
  const Pass late = next(15s).value();
  // A step of each of the three routes takes 6.01 ms in all.
  EXPECT_LT(6.01ms * late.plan.conditions.iterations.value(), late.due - 15s);
  EXPECT_GT(6.01ms * late.plan.conditions.iterations.value(), (late.due - 15s) / 2);
  EXPECT_LE(late.due, 19s);
  EXPECT_FALSE(next(17.9s));
  EXPECT_FALSE(next(25s));
}

TEST_F(Advice, LetsAPassOverrunOnlyUntilItsRoutesCanBeCompared) {
  const Pass first = next().value();
  InventedRun run(first.plan.cases);
  for (std::size_t i = 0; i < 4; ++i) run.rounds(i, {1, 1, 1});
  EXPECT_FALSE(first.outOfTime(run.run(), first.due));
  EXPECT_TRUE(first.outOfTime(run.run(), 19s));
  run.rounds(4, {1, 1, 1});
  EXPECT_FALSE(first.outOfTime(run.run(), first.due - 1ms));
  EXPECT_TRUE(first.outOfTime(run.run(), first.due));
}

TEST_F(Advice, LetsTheFirstPassRunOnIfNoOtherWouldFit) {
  const Pass first = next().value();
  InventedRun run(first.plan.cases);
  for (std::size_t i = 0; i < 5; ++i) run.rounds(i, {60, 60, 60});
  EXPECT_FALSE(first.outOfTime(run.run(), first.due));
  EXPECT_TRUE(first.outOfTime(run.run(), 19s));
}

TEST_F(Advice, NamesARouteThatFailsLateAndAdvisesOneThatItHadBeaten) {
  steadyPass({{"write", 4}, {"map", 8}, {"pinned", 1}, {"staged", 3}, {"use-host-ptr", 2}});
  steadyPass({{"write", 4}, {"pinned", 0}});
  EXPECT_THAT(ranking(), ElementsAre("1 use-host-ptr", "2 staged", "3 write", "4 map"));
  EXPECT_THAT(problemsOf(answer()),
              ElementsAre("Failed (wrong-data): upload/buffer-pinned; pixel (3, 4) differs."));
  EXPECT_THAT(jsonOf(answer()), HasSubstr(R"("status":"wrong-data")"));
  EXPECT_FALSE(answer().allGood());
}

TEST_F(Advice, GivesNoneIfEveryRouteFails) {
  steadyPass({{"write", 0}, {"map", 0}, {"pinned", 0}, {"staged", 0}, {"use-host-ptr", 0}});
  EXPECT_FALSE(next());
  EXPECT_THAT(verdictOf(answer()), HasSubstr("no advice"));
  EXPECT_THAT(jsonOf(answer()), HasSubstr(R"("advised":null)"));
}

TEST_F(Advice, IsNotMisledByAMachineThatSlowsBetweenPasses) {
  steadyPass(clearTimes_);
  steadyPass({{"write", 12}, {"pinned", 3}, {"staged", 3.03}});
  EXPECT_EQ(answer().routes.at(0).label, "pinned");
  EXPECT_NEAR(answer().routes.at(0).gain.value().ratio, 4, 0.01);
  EXPECT_NEAR(answer().routes.at(2).gain.value().ratio, 2, 0.01);
  EXPECT_THAT(ranking(),
              ElementsAre("=1 pinned", "=1 staged", "3 use-host-ptr", "4 write", "5 map"));
}

TEST_F(Advice, IgnoresAPassThatWasStoppedTooSoon) {
  steadyPass(clearTimes_);
  pass([](InventedRun& run, std::size_t index, const std::string&) {
    run.rounds(index, {9}).end(index, Outcome::cancelled, "stopped");
  });
  EXPECT_THAT(verdictOf(answer(100, true)),
              testing::StartsWith("Stopped early, so this may change. Use “pinned”: 1.00 ms"));
}

TEST_F(Advice, SaysWhetherTheBestRouteKeepsUp) {
  steadyPass(clearTimes_);
  EXPECT_THAT(
      verdictOf(answer(100)),
      HasSubstr(
          "4.00 times as fast as a plain write. “staged” ties with it. It keeps up "
          "with 100 frames/s, taking 10% of the 10.0 ms budget as a rule, and 10% "
          "for the slowest 1% of frames, from only 30 samples. This covers the transfer alone"));
  EXPECT_THAT(verdictOf(answer(992)), HasSubstr("on most frames only"));
  EXPECT_THAT(verdictOf(answer(1000)), HasSubstr("too close to tell"));
  EXPECT_THAT(verdictOf(answer(2000)), testing::StartsWith("No route keeps up with 2000 frames/s"));
}

TEST_F(Advice, MarksAP99ThatRestsOnFewSamples) {
  pass([](InventedRun& run, std::size_t index, const std::string&) {
    run.rounds(index, std::vector(index == 0 ? 100 : 99, 1.0 + static_cast<double>(index)));
  });
  EXPECT_EQ(routesOf(answer()).groups.at(0).rows.at(0).cells.at(6).text, "10%");
  EXPECT_EQ(routesOf(answer()).groups.at(0).rows.at(1).cells.at(6).text, "*20%");
  EXPECT_THAT(notesOf(answer()), ElementsAre(HasSubstr("too few to know the slowest 1%")));
  EXPECT_THAT(verdictOf(answer()), Not(HasSubstr("from only")));
}

TEST_F(Advice, GivesTheProgramEachDirectionsOwnStaging) {
  steadyPass(clearTimes_);
  Answer trip = answer();
  trip.question.direction = Direction::roundTrip;
  Ranked route = trip.routes.at(1);
  route.parameters = {{"up-threads", 12},
                      {"up-chunk-bytes", 2 << 20},
                      {"down-threads", 1},
                      {"down-chunk-bytes", 256 << 10}};
  EXPECT_THAT(codeFor(route, trip, CodeForm::header),
              testing::AllOf(HasSubstr("frame, 12, 2 << 20}"), HasSubstr("result, 1, 256 << 10}")));
  EXPECT_THAT(whyNotIn(CodeForm::python, route).value(), HasSubstr("cannot be had from Python"));
  std::swap(trip.routes[0], trip.routes[1]);
  ASSERT_EQ(bestIn(CodeForm::python, trip), &trip.routes[1]);
  EXPECT_THAT(codeFor(trip.routes[1], trip, CodeForm::python),
              HasSubstr("# The advised route “staged” cannot be had"));
}

TEST(AdviceTemplate, ObeysConditionsAndNeverReadsAValueAsATemplate) {
  const TemplateFiles files{
      {"outer", "@if a|x !y\n1\n@if x\n2\n@else\n@include inner\n@end\n@else\n4\n@end\n\n5\n"},
      {"inner", "<@V@>\n"}};
  EXPECT_EQ(expand(files, "outer", {{"a"}, {{"V", "@V@\n@end"}}}), "1\n<@V@\n@end>\n\n5\n");
  EXPECT_EQ(expand(files, "outer", {{"a", "y"}, {}}), "4\n\n5\n");
}

TEST(AdviceQuestion, AllowsMoreTimeOnlyForLargeFrames) {
  Question question;
  question.request.useImage({}, {{1920, 1080}, PixelType::rgba32f});
  EXPECT_EQ(question.timeAllowed(), 20s);
  question.request.useImage({}, {{4096, 4096}, PixelType::f32});
  EXPECT_EQ(question.timeAllowed(), 40s);
}

}  // namespace
}  // namespace clferry::advice
