// How a trace's time is shared out, on calls whose times are chosen.

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "core/trace/report.hpp"

namespace clferry::trace {
namespace {

using namespace std::chrono_literals;

/// A second of one device, with two threads and one queue.
Trace traceOf(std::vector<Call> calls) {
  Trace made;
  made.wall = 1s;
  made.status = 0;
  made.threads.resize(3);
  made.queues.resize(2);
  made.devices.resize(2);
  std::ranges::stable_sort(calls, {}, &Call::start);
  for (Call& call : calls) call.queue = call.device = 1;
  made.calls = std::move(calls);
  return made;
}

TEST(TraceSplit, ABlockingReadCountsForTheKernelThatItWaitsFor) {
  const Report report = reportOf(traceOf({
      {.start = 100ms, .end = 101ms, .stamps = {{100ms, 700ms}}, .action = Action::launch},
      {.start = 101ms,
       .end = 750ms,
       .stamps = {{700ms, 750ms}},
       .action = Action::download,
       .blocking = true,
       .bytes = 100},
  }));
  EXPECT_EQ(report.split.at(Part::kernels), 600ms);
  EXPECT_EQ(report.split.at(Part::moving), 50ms);
  EXPECT_EQ(report.transfers.at(0).time, 50ms);
  EXPECT_THAT(report.verdict, testing::StartsWith("The program is limited by waiting for kernels"));
}

TEST(TraceSplit, AKernelThatNoThreadWaitsForCostsNoTime) {
  const Report report = reportOf(traceOf({
      {.start = 0ms, .end = 1ms, .stamps = {{0ms, 900ms}}, .action = Action::launch},
      {.start = 800ms, .end = 900ms, .action = Action::wait},
  }));
  EXPECT_EQ(report.split.at(Part::kernels), 101ms);
  EXPECT_EQ(report.split.at(Part::host), 899ms);
  EXPECT_EQ(report.kernels.at(0).device, 900ms);
}

TEST(TraceSplit, AMomentOfTwoThreadsCountsOnce) {
  const Report report = reportOf(traceOf({
      {.start = 0ms, .end = 600ms, .action = Action::build, .thread = 1},
      {.start = 400ms,
       .end = 700ms,
       .stamps = {{400ms, 700ms}},
       .action = Action::upload,
       .blocking = true,
       .thread = 2},
  }));
  EXPECT_EQ(report.split.at(Part::building), 400ms);
  EXPECT_EQ(report.split.at(Part::moving), 300ms);
}

RC_GTEST_PROP(TraceSplit, ThePartsAddUpToTheWallTimeWhateverTheCalls, ()) {
  const auto span = [] {
    const Nanos start = 1ms * *rc::gen::inRange(0, 900);
    return Interval<Nanos>{start, start + 1ms * *rc::gen::inRange(0, 100)};
  };
  std::vector<Call> calls(*rc::gen::inRange<std::size_t>(1, 30));
  for (Call& call : calls) {
    const auto [start, end] = span();
    call = {.start = start, .end = end};
    call.action = static_cast<Action>(*rc::gen::inRange(0, static_cast<int>(Action::check) + 1));
    call.blocking = *rc::gen::arbitrary<bool>();
    call.event = *rc::gen::inRange<Id>(0, 4);
    if (*rc::gen::arbitrary<bool>()) call.stamps = span();
  }
  Millis sum{};
  for (const auto& [part, time] : reportOf(traceOf(calls)).split) {
    RC_ASSERT(time >= 0ms);
    sum += time;
  }
  RC_ASSERT(std::chrono::abs(sum - 1s) < 1us);
}

TEST(StagedTrial, ItClaimsAGainOnlyWhereCallsWereStagedAndTheRunsAgree) {
  const auto textOf = [](std::uint64_t calls, const std::array<Nanos, 3>& staged) {
    std::vector<Turn> turns{{{}, 1000ms}, {{}, 1010ms}, {{}, 990ms}};
    for (const Nanos wall : staged)
      turns.push_back({{Fix::staged}, wall, 0, {{"staged", {calls, calls << 24}}}});
    return trialsOf(turns).at(0).text();
  };
  EXPECT_THAT(textOf(9, {500ms, 505ms, 495ms}), testing::HasSubstr("2.0 times as fast"));
  EXPECT_THAT(textOf(0, {500ms, 505ms, 495ms}), testing::HasSubstr("any difference is chance"));
  EXPECT_THAT(textOf(9, {300ms, 900ms, 1500ms}), testing::HasSubstr("vary too much"));
  EXPECT_TRUE(trialsOf(std::vector<Turn>{{{}, 1s}}).empty());
}

}  // namespace
}  // namespace clferry::trace
