// Finding the loop, in programs whose times are chosen.

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "tests/model/invented_trace.hpp"

namespace clferry::test {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;
using trace::Action;
using trace::Part;

/// It takes 2 ms to move, and 3 ms for each of its steps.
void addFrame(InventedTrace& made, int steps = 1, std::uint32_t queue = 1) {
  made.at(10);
  made.write(1, {.runs = 1ms, .queue = queue});
  made.at(12);
  for (int step = 0; step < steps; ++step) made.launch({.runs = 3ms, .queue = queue});
  made.at(13);
  made.read(1, {.runs = 1ms, .queue = queue});
}

std::size_t iterationsOf(const InventedTrace& made) {
  const auto loop = made.report().loop;
  return loop ? loop->iterations : 0;
}

TEST(TraceLoop, TheVerdictLeadsWithATypicalFrameAndNotWithTheStart) {
  InventedTrace made;
  made.pass(3s);
  for (int frame = 0; frame < 30; ++frame) {
    addFrame(made, 13);
    if (frame == 0) made.call({.action = Action::build, .hash = 1}, 2s);
    if (frame == 17) made.pass(300ms);
  }
  made.pass(1s);
  const trace::Report report = made.report();
  const trace::Loop& loop = report.loop.value();
  EXPECT_EQ(loop.iterations, 30);
  EXPECT_EQ(loop.span.low, 3s);
  EXPECT_EQ(loop.span.high, made.now() - 1s);
  EXPECT_NEAR(loop.split.at(Part::kernels).count(), 39, 1e-6);
  EXPECT_NEAR(loop.split.at(Part::moving).count(), 2, 1e-6);
  EXPECT_THAT(report.verdict,
              testing::StartsWith("41.0 ms a frame: 24 frames/s, over 30 frames. The "
                                  "loop is limited by waiting for kernels"));
  EXPECT_THAT(report.verdict, HasSubstr("Start-up took 3.00 s, and the first frame 2.04 s."));
}

RC_GTEST_PROP(TraceLoop, TheOuterLoopCountsHoweverManyStepsEachFrameHas, ()) {
  const auto frames = *rc::gen::inRange<std::size_t>(3, 40);
  InventedTrace made;
  made.at(3);
  for (int table = *rc::gen::inRange(0, 6); table > 0; --table) made.write(1, {100us});
  std::vector<trace::Place> firsts;
  for (std::size_t frame = 0; frame < frames; ++frame) {
    firsts.push_back(static_cast<trace::Place>(made.trace().calls.size()));
    addFrame(made, *rc::gen::inRange(2, 9));
  }
  const trace::Loop loop = made.report().loop.value();
  RC_ASSERT(loop.iterations == frames);
  RC_ASSERT(loop.firsts == firsts);
}

TEST(TraceLoop, AnIterationBeginsWithItsInnerLoopIfThatComesFirst) {
  InventedTrace made;
  for (int frame = 0; frame < 5; ++frame) {
    made.at(11);
    for (int step = 0; step < 4; ++step) made.launch({1ms});
    made.at(12);
    made.read(1, {1ms});
  }
  EXPECT_THAT(made.report().loop.value().firsts, testing::ElementsAre(0, 5, 10, 15, 20));
}

TEST(TraceLoop, StepsThatOnlyTheFirstIterationTakesOrLeavesOutDoNotCount) {
  InventedTrace made;
  for (int frame = 0; frame < 8; ++frame) {
    made.at(10);
    made.useKernel("self_test");
    for (int table = 0; frame == 0 && table < 4; ++table) {
      made.call({.action = Action::build, .hash = 1U + static_cast<unsigned>(table)}, 1s);
      made.launch({1ms});
      made.write(1, {1ms});
    }
    made.useKernel("work");
    addFrame(made);
    made.at(15);
    if (frame > 0) made.launch({1ms});
  }
  EXPECT_EQ(iterationsOf(made), 8);
}

TEST(TraceLoop, TablesThatTheFirstCallSendsByTheFramesOwnLineDoNotCount) {
  InventedTrace made;
  made.at(10);
  for (int table = 0; table < 9; ++table) {
    made.write(1, {1ms});
    made.pass(200ms);
  }
  for (int frame = 0; frame < 4; ++frame) addFrame(made);
  EXPECT_EQ(iterationsOf(made), 4);
}

TEST(TraceLoop, TheBaselineIsComparedByItsFramesFirst) {
  const auto reportWith = [](Nanos host) {
    InventedTrace made;
    made.pass(5s);
    for (int frame = 0; frame < 10; ++frame) {
      addFrame(made);
      made.pass(host);
    }
    return made.report();
  };
  EXPECT_THAT(changesOf(reportWith(15ms), reportWith(0ms)).verdict,
              testing::StartsWith(
                  "Each frame took 5.00 ms against 20.0 ms before, which is 4.0 times as fast."));
}

TEST(TraceLoop, SavingEveryTenthFrameMakesNoOuterLoop) {
  InventedTrace made;
  for (int frame = 0; frame < 100; ++frame) {
    addFrame(made);
    made.at(20);
    if (frame % 10 == 0) made.read(1, {1ms});
  }
  EXPECT_EQ(iterationsOf(made), 100);
}

TEST(TraceLoop, AHostThatRunsAheadHasThePaceOfTheDevice) {
  InventedTrace made;
  for (int step = 0; step < 50; ++step) made.launch({4ms});
  made.finish();
  const trace::Report report = made.report();
  EXPECT_EQ(report.loop.value().span.high, 200ms);
  EXPECT_THAT(report.verdict, testing::StartsWith("4.00 ms an iteration: 250 iterations/s"));
}

TEST(TraceLoop, ThreadsThatShareTheFramesCountTogether) {
  InventedTrace made;
  for (const std::uint32_t thread : {1U, 2U}) {
    made.onThread(thread, 100us * thread);
    for (int frame = 0; frame < 11; ++frame) {
      addFrame(made, 1, thread);
      made.pass(15ms);
    }
  }
  const trace::Loop loop = made.report().loop.value();
  EXPECT_EQ(loop.iterations, 22);
  EXPECT_NEAR(loop.iteration.count(), 10, 1e-6);
}

TEST(TraceLoop, AThreadThatOnlyLooksOnSetsNoPace) {
  InventedTrace made;
  for (int frame = 0; frame < 60; ++frame) addFrame(made);
  made.onThread(2, 0ms);
  made.at(30);
  for (int look = 0; look < 6; ++look) {
    made.launch({.runs = 10us, .queue = 2});
    made.pass(50ms);
  }
  EXPECT_EQ(iterationsOf(made), 60);
}

TEST(TraceLoop, OfTwoLoopsInTurnTheLongerCounts) {
  InventedTrace made;
  for (int frame = 0; frame < 40; ++frame) addFrame(made);
  made.at(30);
  for (int step = 0; step < 5; ++step) made.write(1, {30ms});
  EXPECT_EQ(iterationsOf(made), 40);
}

TEST(TraceLoop, AFewUploadsBeforeOneLongKernelAreNoLoop) {
  InventedTrace made;
  for (int table = 0; table < 3; ++table) made.write(1, {1ms});
  made.launch({1s});
  made.finish();
  EXPECT_EQ(iterationsOf(made), 0);
}

TEST(TraceLoop, ASlowStartHidesNoFindingOfTheLoopAndPromotesNoneOfItsOwn) {
  InventedTrace made;
  made.pass(20s);
  for (int again = 0; again < 2; ++again) made.call({.action = Action::build, .hash = 1}, 30ms);
  for (int frame = 0; frame < 20; ++frame) addFrame(made);
  const trace::Report report = made.report();
  EXPECT_NEAR(savingOf(report, "pageable-transfer").value().count(), 40 * (1 - 0.3), 0.1);
  EXPECT_THAT(report.findings,
              testing::Contains(testing::Field(&trace::Finding::title,
                                               HasSubstr("1.40 ms of each frame's 5.00 ms"))));
  EXPECT_FALSE(savingOf(report, "build-in-loop"));
  EXPECT_EQ(report.smallPatterns.at(0).rule, "build-in-loop");
}

}  // namespace
}  // namespace clferry::test
