// What each rule finds and promises, on programs whose times are chosen.

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "tests/model/invented_trace.hpp"

namespace clferry::test {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;
using trace::Action;
using trace::Id;
namespace flag = trace::flag;

/// 0 if the rule finds nothing.
double savedMs(const trace::Report& report, std::string_view rule) {
  return savingOf(report, rule).value_or(Millis()).count();
}

InventedTrace framesOn(DeviceType type) {
  InventedTrace made(type);
  const Id object = made.allocate();
  for (int frame = 0; frame < 20; ++frame) {
    made.write(object, {3ms});
    made.launch({10ms}, {object});
    made.read(object, {3ms});
  }
  return made;
}

TEST(TraceRules, PlainTransfersSaveTheirOwnTimeLessTheBetterRoutes) {
  const trace::Report onGpu = framesOn(DeviceType::gpu).report();
  EXPECT_NEAR(savedMs(onGpu, "pageable-transfer"), 40 * (3 - 0.3), 0.1);
  EXPECT_FALSE(savingOf(onGpu, "copy-on-shared-memory"));
  const trace::Report onCpu = framesOn(DeviceType::cpu).report();
  EXPECT_NEAR(savedMs(onCpu, "copy-on-shared-memory"), 40 * (3 - 0.3), 0.1);
  EXPECT_EQ(onCpu.findings.size(), 1);
  EXPECT_FALSE(
      savingOf(framesOn(DeviceType::gpu).report([](auto&) { return 4ms; }), "pageable-transfer"));
}

/// What comes before each transfer of a loop.
struct Lead {
  enum class Kind : std::uint8_t { kernel, otherQueue, userEvent, unknown, unseenEvent, host };

  Kind kind{};
  Nanos wait{};
  Nanos gap{};  ///< From the end of that to the start of the transfer.
};

double savingBehind(DeviceType type, Lead lead, bool blocking, bool down) {
  InventedTrace made(type);
  const Id object = made.allocate();
  for (int frame = 0; frame < 6; ++frame) {
    InventedTrace::Enqueued how{.runs = 40ms, .delay = lead.gap};
    using enum Lead::Kind;
    switch (lead.kind) {
      case kernel: made.launch({lead.wait}); break;
      case otherQueue: how.waitList = {made.launch({.runs = lead.wait, .queue = 2}).event}; break;
      case userEvent: how.waitList = {made.userEvent(made.now() + lead.wait)}; break;
      case unknown: made.enqueue({.action = Action::unknown}, {lead.wait}).stamps.reset(); break;
      case unseenEvent: how = {40ms, lead.wait + lead.gap, {0}}; break;
      case host: made.pass(lead.wait + lead.gap); how.delay = {};
    }
    made.enqueue({.action = down ? Action::download : Action::upload,
                  .host = trace::HostMemory::ordinary,
                  .blocking = blocking,
                  .object = object,
                  .bytes = frameBytes},
                 how);
    made.finish();
  }
  return savedMs(made.report(),
                 type == DeviceType::cpu ? "copy-on-shared-memory" : "pageable-transfer");
}

RC_GTEST_PROP(TraceRules, ALongerWaitOrGapBeforeATransferNeverRaisesItsSaving, ()) {
  const auto time = [](int least) {
    return Nanos(10us) * *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(least, 10'000));
  };
  const DeviceType type = *rc::gen::element(DeviceType::cpu, DeviceType::gpu);
  const Lead shorter{
      static_cast<Lead::Kind>(*rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, 6))), time(1),
      time(0)};
  const Lead longer{shorter.kind, shorter.wait + time(0), shorter.gap + time(0)};
  const bool blocking = *rc::gen::arbitrary<bool>();
  const bool down = *rc::gen::arbitrary<bool>();
  const double before = savingBehind(type, shorter, blocking, down);
  RC_ASSERT(before > 6 * 39.0);
  RC_ASSERT(before < 6 * 40.0);
  RC_ASSERT(savingBehind(type, longer, blocking, down) <= before + 1e-6);
}

TEST(TraceRules, ATransferThatIsHiddenBehindTheHostsWorkSavesNothing) {
  InventedTrace made;
  const Id object = made.allocate();
  for (int frame = 0; frame < 20; ++frame) {
    made.enqueue({.action = Action::upload,
                  .host = trace::HostMemory::ordinary,
                  .object = object,
                  .bytes = frameBytes},
                 {5ms});
    made.pass(6ms);
    made.finish();
  }
  EXPECT_THAT(made.report().findings, testing::IsEmpty());
}

TEST(TraceRules, NoAdviceWritesToAnObjectThatTheHostMayNotWriteTo) {
  const auto rulesWith = [](std::uint32_t flags) {
    InventedTrace made(DeviceType::cpu);
    for (int frame = 0; frame < 10; ++frame)
      made.release(made.allocate(flag::copyHostPtr | flags, 9ms), 2ms);
    return made.report().findings.size();
  };
  EXPECT_EQ(rulesWith(0), 2);
  EXPECT_EQ(rulesWith(flag::hostNoAccess), 0);
  EXPECT_EQ(rulesWith(flag::hostReadOnly), 0);
}

TEST(TraceRules, ANewObjectCostsItsCallsAndWhatItsFirstUseCanLose) {
  const auto saving = [](DeviceType type, Nanos kernel) {
    InventedTrace made(type);
    made.trace().devices[1].units = 4;
    for (int frame = 0; frame < 11; ++frame) {
      const Id object = made.allocate(0, 1ms, 4 * frameBytes);
      made.launch({kernel}, {object});
      made.finish();
      made.release(object, 2ms);
    }
    return savedMs(made.report([](const trace::Route& route) {
      return route.object == ObjectUse::fresh ? 6ms : 1ms;
    }),
                   "allocation-in-loop");
  };
  EXPECT_NEAR(saving(DeviceType::gpu, 30ms), 10 * (3 + 20), 0.5);
  EXPECT_NEAR(saving(DeviceType::gpu, 8ms), 10 * (3 + 8), 0.5);
  EXPECT_NEAR(saving(DeviceType::cpu, 30ms), 10 * (3 + 20.0 / 4), 0.5);
}

TEST(TraceRules, ObjectsThatLiveTogetherOrLieInOtherMemoryCouldNotBeReused) {
  InventedTrace made;
  std::vector<Id> together;
  for (std::uint64_t frame = 0; frame < 10; ++frame) {
    together.push_back(made.allocate(0, 9ms));
    const Id own = made.allocate(flag::useHostPtr, 9ms);
    made.trace().calls.back().hostAddress = (frame + 1) << 24U;
    made.release(own);
  }
  for (const Id object : together) made.release(object, 9ms);
  EXPECT_THAT(made.report().findings, testing::IsEmpty());
}

TEST(TraceRules, SmallTransfersPromiseNoTimeThatTheLayersProfilingTook) {
  const auto finding = [](bool profilingAdded) {
    InventedTrace made;
    made.trace().queues[1].profilingAdded = profilingAdded;
    const Id object = made.allocate();
    for (Bytes row = 0; row < 4096; ++row) {
      trace::Call& call = made.write(object, {2us, 13us});
      std::tie(call.bytes, call.offset) = std::pair(4096, row * 4096);
    }
    const auto timeOf = [](const trace::Route& route) -> Millis {
      if (!route.key.starts_with("queue/")) return 400us;
      const Nanos each = route.key == "queue/plain" ? 8us : 15us;
      return 16 * each * (frameBytes / route.shape.bytes());
    };
    return made.report(timeOf).findings.at(0);
  };
  EXPECT_NEAR(finding(true).saving.value().count(), 4096 * 0.008 - 0.3, 0.1);
  EXPECT_NEAR(finding(false).saving.value().count(), 4096 * 0.015 - 0.3, 0.1);
  EXPECT_THAT(finding(true).cause, HasSubstr("where 1 would do"));
}

TEST(TraceRules, PartsThatNoOneCallCouldMoveAreNoSeries) {
  const auto found = [](const std::function<Bytes(Bytes)>& offsetOf, bool copied = false) {
    InventedTrace made;
    const Id object = made.allocate();
    for (Bytes part = 0; part < 2000; ++part) {
      trace::Call& call = made.write(object, {20us});
      std::tie(call.bytes, call.offset) = std::pair(4, offsetOf(part));
      if (copied) made.enqueue({.action = Action::copy, .source = object}, {1us});
    }
    return savingOf(made.report(), "small-transfers").has_value();
  };
  EXPECT_TRUE(found([](Bytes part) { return 4 * part; }));
  EXPECT_TRUE(found([](Bytes part) { return 4096 * part; }));
  EXPECT_FALSE(found([](Bytes part) { return 4 * part * part; }));
  EXPECT_FALSE(found([](Bytes part) { return 4 * part; }, true));
}

TEST(TraceRules, WhatAnotherThreadOrASleepMayPaceIsNotPromised) {
  InventedTrace background = framesOn(DeviceType::cpu);
  for (trace::Call& call : background.trace().calls) call.onSecondaryThread = true;
  EXPECT_THAT(background.report().findings.at(0).title, HasSubstr("saves at most"));
  EXPECT_THAT(framesOn(DeviceType::cpu).report().findings.at(0).title, HasSubstr("saves about"));

  InventedTrace polling;
  for (int frame = 0; frame < 20; ++frame) {
    const trace::Call upload{
        .action = Action::upload, .host = trace::HostMemory::ordinary, .bytes = frameBytes};
    polling.waitFor(polling.enqueue(upload, {3ms}).event, Action::idle);
  }
  EXPECT_THAT(polling.report().findings, testing::IsEmpty());
}

TEST(TraceRules, ARepeatedBuildClaimsNoTimeOfAnotherProgram) {
  InventedTrace made;
  made.trace().kernels = {{}, {2, 7, false, 1}, {2, 8, false, 2}, {2, 7, false, 3}};
  for (const std::uint64_t hash : {7U, 8U, 7U})
    made.call({.action = Action::build, .hash = hash}, 100ms);
  for (const std::uint32_t kernel : {1U, 2U, 3U}) {
    made.launch({1ms, 50ms}).kernel = kernel;
    made.finish();
  }
  EXPECT_NEAR(savedMs(made.report(), "build-in-loop"), 150, 0.01);
}

TEST(TraceRules, ACommandThatWasEnqueuedBeforeAReadMayChangeItsObjectAfterIt) {
  InventedTrace made;
  const Id object = made.allocate();
  for (std::uint64_t frame = 1; frame <= 10; ++frame) {
    made.launch({.runs = 1ms, .waitList = {made.userEvent(made.now() + 5ms)}, .queue = 2},
                {object});
    made.read(object, {4ms}, frame);
    made.finish(2);
    made.write(object, {3ms}, frame);
  }
  EXPECT_FALSE(savingOf(made.report(), "bounce"));
}

TEST(TraceRules, ABuildIsARepeatOnlyWithTheSameHashOnTheSameDevice) {
  const auto saving = [](std::uint64_t hash, std::uint32_t device) {
    InventedTrace made;
    made.trace().devices.push_back(made.trace().devices[1]);
    made.call({.action = Action::build, .hash = 7}, 100ms);
    made.call({.action = Action::build, .device = device, .hash = hash}, 80ms);
    return savedMs(made.report(), "build-in-loop");
  };
  EXPECT_EQ(saving(7, 1), 80);
  EXPECT_EQ(saving(8, 1), 0);
  EXPECT_EQ(saving(7, 2), 0);
}

/// Ways to change an object, or to seem to, between two transfers.
enum class Between : std::uint8_t {
  nothing,
  otherObject,
  kernel,
  subBuffer,
  commandBuffer,
  extension
};

void happen(InventedTrace& made, Between between, Id object) {
  Id target = object;
  if (between == Between::otherObject || between == Between::subBuffer) target = made.allocate();
  if (between == Between::subBuffer) made.trace().calls.back().source = object;
  if (between == Between::commandBuffer || between == Between::extension) {
    made.enqueue({.action = between == Between::extension ? Action::unknown : Action::replay},
                 {1ms});
  } else if (between != Between::nothing) {
    made.launch({1ms}, {target});
  }
  made.finish();
}

TEST(TraceRules, ATransferIsNeedlessOnlyIfNothingCanHaveChangedItsObject) {
  using enum Between;
  for (const Between between :
       {nothing, otherObject, kernel, subBuffer, commandBuffer, extension}) {
    InventedTrace bouncing;
    InventedTrace repeating;
    const Id object = bouncing.allocate();
    repeating.allocate();
    for (std::uint64_t frame = 1; frame <= 10; ++frame) {
      bouncing.launch({1ms}, {object});
      bouncing.read(object, {4ms}, frame);
      happen(bouncing, between, object);
      bouncing.write(object, {3ms}, frame);
      repeating.write(object, {3ms}, 5);
      happen(repeating, between, object);
    }
    SCOPED_TRACE(static_cast<int>(between));
    EXPECT_EQ(savedMs(bouncing.report(), "bounce"), between <= otherObject ? 70 : 0);
    EXPECT_EQ(savedMs(repeating.report(), "repeated-upload"), between <= otherObject ? 27 : 0);
  }
}

TEST(TraceRules, WhatTheObjectHeldSettlesARepeatUnlessTheHostsBytesWereNotYetThere) {
  const auto saving = [](std::uint64_t held, bool behindRead) {
    InventedTrace made;
    const Id object = made.allocate();
    for (int frame = 0; frame < 10; ++frame) {
      if (behindRead) made.enqueue({.action = Action::download}, {1ms});
      made.enqueue({.action = Action::upload,
                    .object = object,
                    .bytes = frameBytes,
                    .hash = 5,
                    .held = held},
                   {3ms});
      made.launch({1ms}, {object});
      made.finish();
    }
    return savedMs(made.report(), "repeated-upload");
  };
  EXPECT_NEAR(saving(5, false), 27, 0.1);
  EXPECT_EQ(saving(6, false), 0);
  EXPECT_EQ(saving(5, true), 0);
}

TEST(TraceRules, ANewCopyOfWhatWasThrownAwayUnchangedIsARepeat) {
  for (const bool changed : {false, true}) {
    InventedTrace made;
    for (int frame = 0; frame < 10; ++frame) {
      const Id object = made.allocate(flag::copyHostPtr, 3ms);
      made.trace().calls.back().hash = 5;
      made.launch({1ms}, changed ? std::vector{object} : std::vector<Id>());
      made.finish();
      made.release(object);
    }
    EXPECT_EQ(savedMs(made.report(), "repeated-upload"), changed ? 0 : 27);
  }
}

TEST(TraceRules, OverlapSavesAtMostAllButTheLongestStage) {
  const trace::Report report = framesOn(DeviceType::gpu).report();
  EXPECT_NEAR(savedMs(report, "no-overlap"), 20 * 6, 0.1);
  EXPECT_THAT(report.findings.at(0).title, HasSubstr("at most"));
}

TEST(TraceRules, NoOverlapHidesTheHostsOwnBuilding) {
  InventedTrace made = framesOn(DeviceType::gpu);
  made.callOf("clBuildProgram", Action::build, 400ms);
  made.write(1, {3ms});
  EXPECT_NEAR(savedMs(made.report(), "no-overlap"), 20 * 16 + 3, 0.2);
}

TEST(TraceRules, ARangeIsPoorOnlyIfNoGroupThatTheDeviceAllowsDividesIt) {
  const auto isPoor = [](DeviceType type, std::uint32_t side, bool uneven = false) {
    InventedTrace made(type);
    made.trace().devices[1].allowsUnevenGroups = true;
    made.trace().kernels[1].allowsUnevenGroups = uneven;
    made.launch({1s}).range = {side, side};
    made.finish();
    return savingOf(made.report(), "poor-work-group").has_value();
  };
  EXPECT_TRUE(isPoor(DeviceType::gpu, 2039));
  EXPECT_FALSE(isPoor(DeviceType::gpu, 2039, true));
  EXPECT_FALSE(isPoor(DeviceType::gpu, 2040));
  EXPECT_FALSE(isPoor(DeviceType::cpu, 2039));
  EXPECT_TRUE(isPoor(DeviceType::cpu, 8191));
}

TEST(TraceLimits, OnlyTheSameWorkHasOne) {
  const auto limitOf = [](const std::function<void(InventedTrace&)>& transfer) {
    InventedTrace made;
    transfer(made);
    const auto limit = made.report().transfers.at(0).limit;
    return limit ? limit->gbPerSecond : 0;
  };
  EXPECT_NEAR(limitOf([](auto& made) { made.write(1, {3ms}); }), frameBytes / 0.3e6, 0.1);
  EXPECT_EQ(limitOf([](auto& made) { made.write(1, {100us}); }), 0);
  EXPECT_EQ(limitOf([](auto& made) { made.write(1, {3ms}).bytes = 64; }), 0);
  EXPECT_EQ(limitOf([](auto& made) { made.allocate(flag::copyHostPtr, 3ms); }), 0);
}

TEST(TraceBaseline, AKernelThatChangedByItselfShowsThatTheMachineDid) {
  const auto run = [](Nanos host, Nanos kernel, std::uint64_t code = 1) {
    InventedTrace made;
    made.trace().kernels[1].code = code;
    made.pass(host);
    made.launch({kernel});
    made.finish();
    return made.report();
  };
  const auto verdictOn = [&](const trace::Report& after) {
    return changesOf(run(400ms, 200ms), after).verdict;
  };
  EXPECT_THAT(verdictOn(run(200ms, 100ms)),
              AllOf(HasSubstr("the machine has changed"), Not(HasSubstr("as fast"))));
  EXPECT_THAT(verdictOn(run(200ms, 100ms, 2)), HasSubstr("2.0 times as fast"));
  EXPECT_THAT(verdictOn(run(0ms, 150ms)), HasSubstr("4.0 times as fast"));
  EXPECT_THAT(verdictOn(run(100ms, 200ms)), HasSubstr("2.0 times as fast"));
}

}  // namespace
}  // namespace clferry::test
