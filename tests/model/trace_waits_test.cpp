// What a wait counts for, on programs whose times are chosen.

#include <gmock/gmock.h>

#include "tests/model/invented_trace.hpp"

namespace clferry::test {
namespace {

using namespace std::chrono_literals;
using trace::Part;

double msOf(const InventedTrace& made, Part part) { return made.report().split.at(part).count(); }

TEST(TraceWaits, AReadBehindTinyLaunchesTakesAsLongAsAfterAFinish) {
  for (const bool finishing : {false, true}) {
    InventedTrace made;
    for (int i = 0; i < 1000; ++i) made.launch({1us, 9us});
    if (finishing) made.finish();
    made.read(made.allocate(), {2ms, finishing ? 0us : 9us});
    EXPECT_NEAR(msOf(made, Part::moving), 2, 1e-6);
    EXPECT_NEAR(msOf(made, Part::kernels), 10, 0.02);
    EXPECT_EQ(made.report().transfers.at(0).time, 2ms);
  }
}

TEST(TraceWaits, AUserEventIsOtherWaitingAlsoThroughAMarkerAndAnotherQueue) {
  InventedTrace made;
  const trace::Id gate = made.userEvent(1s);
  const trace::Id marker =
      made.enqueue({.action = trace::Action::marker}, {.waitList = {gate}, .queue = 2}).event;
  made.launch({.runs = 30ms, .delay = 200us, .waitList = {marker}});
  made.write(1, {2ms});
  EXPECT_NEAR(msOf(made, Part::waiting), 1000.2, 0.01);
  EXPECT_NEAR(msOf(made, Part::kernels), 30, 0.01);
  EXPECT_NEAR(msOf(made, Part::moving), 2, 0.01);
  EXPECT_EQ(msOf(made, Part::building), 0);
  EXPECT_THAT(made.report().findings, testing::IsEmpty());
}

TEST(TraceWaits, NoCommandRunsBeforeItsUserEventIsSetWhateverItsStampsSay) {
  InventedTrace made;
  made.write(1, {.runs = 2ms, .waitList = {made.userEvent(1s)}}).stamps = {0ms, 2ms};
  EXPECT_EQ(msOf(made, Part::waiting), 1000);
  EXPECT_EQ(msOf(made, Part::moving), 2);
}

TEST(TraceWaits, AFirstLaunchThatStartsLateWasBeingPrepared) {
  InventedTrace made;
  for (int i = 0; i < 2; ++i) {
    made.launch({5ms, 300ms});
    made.finish();
  }
  EXPECT_NEAR(msOf(made, Part::building), 300, 0.01);
  EXPECT_NEAR(msOf(made, Part::kernels), 310, 0.01);
}

TEST(TraceWaits, OutOfOrderOnlyItsWaitListHoldsACommandUp) {
  InventedTrace made;
  made.trace().queues[1].outOfOrder = true;
  made.launch({.runs = 1ms, .waitList = {made.userEvent(100ms)}});
  made.write(1, {2ms, 1ms});
  made.finish();
  EXPECT_NEAR(msOf(made, Part::moving), 3, 0.01);
  EXPECT_NEAR(msOf(made, Part::waiting), 97, 0.01);
}

TEST(TraceWaits, AnIdleThreadWaitsOnlyUntilItsCommandEnds) {
  InventedTrace made;
  const trace::Id ran = made.launch({50ms}).event;
  made.pass(10ms);
  made.waitFor(ran, trace::Action::idle);
  made.trace().calls.back().end += 20ms;
  made.pass(20ms);
  EXPECT_NEAR(msOf(made, Part::kernels), 40, 0.01);
  EXPECT_NEAR(msOf(made, Part::host), 30, 0.01);
}

TEST(TraceWaits, EachPollOfALongChainCountsForTheCommandOfItsMoment) {
  InventedTrace made;
  trace::Id last = 0;
  for (int i = 0; i < 1000; ++i)
    last = made.enqueue({.action = i % 4 == 0 ? trace::Action::copy : trace::Action::launch}, {1ms})
               .event;
  made.pass(4ms - made.now());
  for (int i = 4; i < 1000; ++i) {
    made.call({.action = trace::Action::idle, .event = last}, 500us);
    made.pass(500us);
  }
  EXPECT_NEAR(msOf(made, Part::moving), 249 * 0.5 + 0.25, 0.01);
  EXPECT_NEAR(msOf(made, Part::kernels), 747 * 0.5 + 0.75, 0.01);
}

TEST(TraceWaits, ACommandThatCannotBeSeenIsOtherWaitingAndTheReportSaysSo) {
  InventedTrace made;
  made.enqueue({.action = trace::Action::unknown}, {500ms}).stamps.reset();
  made.read(1, {2ms});
  EXPECT_NEAR(msOf(made, Part::waiting), 500, 0.01);
  EXPECT_NEAR(msOf(made, Part::moving), 2, 0.01);
  EXPECT_THAT(made.report().notices, Contains(testing::HasSubstr("cannot see into")));
}

TEST(TraceWaits, ACommandBufferThatIsStampedOnlyAtItsEndRanFromWhenItWasReady) {
  InventedTrace made;
  made.enqueue({.action = trace::Action::replay, .kernel = 1}, {1us, 500ms});
  made.read(1, {2ms});
  const trace::KernelTotal kernel = made.report().kernels.at(0);
  EXPECT_NEAR(kernel.device.count(), 500, 0.01);
  EXPECT_EQ(kernel.estimated, 1);
  EXPECT_NEAR(msOf(made, Part::moving), 2, 0.01);
}

TEST(TraceWaits, LaunchesOutsideTheSampleAreCountedAndGetTheTimeOfTheirSeries) {
  InventedTrace made;
  for (int i = 0; i < 1000; ++i) {
    trace::Call& call = made.launch({i < 500 ? 4us : 8us, 6us});
    call.series = 77;
    call.leftOut = i % 50 != 0;
    if (call.leftOut) call.stamps.reset();
  }
  made.read(1, {2ms});
  const trace::Report report = made.report();
  EXPECT_EQ(report.kernels.at(0).count, 1000);
  EXPECT_EQ(report.kernels.at(0).estimated, 980);
  EXPECT_NEAR(report.kernels.at(0).device.count(), 6, 1e-6);
  EXPECT_NEAR(report.split.at(Part::kernels).count(), 12, 0.01);
  EXPECT_EQ(report.split.at(Part::moving), 2ms);
}

}  // namespace
}  // namespace clferry::test
