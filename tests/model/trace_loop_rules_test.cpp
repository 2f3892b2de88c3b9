// The rules about what a loop does between its transfers, on programs whose times are chosen.

#include <gmock/gmock.h>

#include "tests/model/invented_trace.hpp"

namespace clferry::test {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;
using trace::Action;
using trace::Id;

using Body = std::function<void(InventedTrace&, std::uint32_t frame)>;

/// Ten frames, each of which ends with a small read.
trace::Report reportOfFrames(const Body& body) {
  InventedTrace made;
  for (std::uint32_t frame = 0; frame < 10; ++frame) {
    made.at(10);
    body(made, frame);
    made.at(99);
    made.read(0, {10us}).bytes = 64;
  }
  return made.report();
}

std::optional<trace::Finding> findingOf(const trace::Report& report, std::string_view rule) {
  const auto found = std::ranges::find(report.findings, rule, &trace::Finding::rule);
  return found == report.findings.end() ? std::nullopt : std::optional(*found);
}

void build(InventedTrace& made, std::uint64_t hash) {
  made.callOf("clCreateProgramWithSource", Action::build, 1ms);
  made.callOf("clBuildProgram", Action::build, 20ms).hash = hash;
}

TEST(WaitEachLaunch, ItSavesAtMostAllButTheLongerOfKernelsAndHost) {
  const auto findingWith = [](Nanos host) {
    return findingOf(reportOfFrames([&](InventedTrace& made, auto) {
                       for (int step = 0; step < 101; ++step) {
                         made.launch({5us, 25us});
                         made.finish();
                         made.pass(host);
                       }
                     }),
                     "wait-each-launch")
        .value();
  };
  EXPECT_TRUE(findingWith(0us).upperBound);
  EXPECT_NEAR(findingWith(0us).saving.value().count(), 30, 0.01);
  EXPECT_NEAR(findingWith(40us).saving.value().count(), 35, 0.01);
}

TEST(WaitEachLaunch, AWaitIsNeededBeforeAReadAnotherQueueOrTheHostsOwnMemory) {
  enum class Then : std::uint8_t { nothing, read, otherQueue, hostMemory };
  for (const Then then : {Then::nothing, Then::read, Then::otherQueue, Then::hostMemory}) {
    const auto report = reportOfFrames([&](InventedTrace& made, auto) {
      const Id object = made.allocate(then == Then::hostMemory ? trace::flag::useHostPtr : 0);
      for (std::uint32_t step = 0; step < 100; ++step) {
        const std::uint32_t queue = then == Then::otherQueue ? 1 + step % 2 : 1;
        made.launch({.runs = 5us, .delay = 25us, .queue = queue}, {object});
        made.finish(queue);
        if (then == Then::read) made.read(object, {1us}).bytes = 4;
      }
    });
    EXPECT_EQ(findingOf(report, "wait-each-launch").has_value(), then == Then::nothing);
  }
}

TEST(BakedConstant, AllBuildsButTheFirstGo) {
  const auto report = reportOfFrames([](InventedTrace& made, std::uint32_t frame) {
    build(made, 100 + frame);
    made.useKernel("add", 100 + frame, frame);
    made.launch({1ms, 5ms});
  });
  EXPECT_NEAR(savingOf(report, "baked-constant").value().count(), 9 * 26, 0.1);
  EXPECT_EQ(report.findings.size(), 1);
}

/// The host works at this line, and is sampled each millisecond.
void workAt(InventedTrace& made, int line, std::uint32_t ms, const std::string& library = {}) {
  made.at(line, library);
  trace::Trace& trace = made.trace();
  trace.stays.push_back({{static_cast<std::uint32_t>(trace.looks.size()), ms},
                         static_cast<std::uint32_t>(trace.sites.size() - 1)});
  for (std::uint32_t look = 0; look < ms; ++look) {
    trace.looks.push_back(made.now());
    made.pass(1ms);
  }
}

TEST(BuildInLoop, PyOpenClsOwnWorkOnALineThatOnlyBuildsGoesToo) {
  const auto savedWith = [](int lineOfLaunch, const std::string& worker = "pyopencl") {
    return savingOf(reportOfFrames([&](InventedTrace& made, auto) {
                      workAt(made, 11, 10, worker);
                      made.at(11, "pyopencl");
                      build(made, 7);
                      made.at(lineOfLaunch, "pyopencl");
                      made.launch({1ms});
                    }),
                    "build-in-loop")
        .value()
        .count();
  };
  EXPECT_NEAR(savedWith(12), 9 * 21 + 8 * 10, 1);
  EXPECT_NEAR(savedWith(11), 9 * 21, 0.1);
  EXPECT_NEAR(savedWith(12, ""), 9 * 21, 0.1) << "the script's own work stays";
}

TEST(BakedConstant, ALibrarysKernelsForSeveralTypesAreNotOne) {
  const auto report = reportOfFrames([](InventedTrace& made, std::uint32_t frame) {
    for (std::uint32_t type = 1; type <= 5; ++type) {
      if (frame == 0) build(made, type);
      made.useKernel("add", type, type);
      made.launch({1ms});
    }
  });
  EXPECT_FALSE(savingOf(report, "baked-constant"));
}

trace::Report reportOfNewKernels(const std::string& library, Nanos kernel) {
  return reportOfFrames([&](InventedTrace& made, auto) {
    made.at(11, library);
    for (int step = 0; step < 20; ++step) {
      made.callOf("clCreateKernel", Action::build, 100us);
      made.pass(400us);
      made.launch({kernel});
    }
  });
}

TEST(KernelPerLaunch, PyOpenClsOwnWorkCountsButNotTheUsers) {
  const auto savedWith = [](const std::string& library) {
    return savingOf(reportOfNewKernels(library, 1us), "kernel-per-launch").value().count();
  };
  EXPECT_NEAR(savedWith("pyopencl"), 199 * 0.5, 0.01);
  EXPECT_NEAR(savedWith(""), 199 * 0.1, 0.01);
}

TEST(KernelPerLaunch, WorkingOutTheArgumentsIsNoSaving) {
  const auto reportWith = [](const std::string& worker) {
    return reportOfFrames([&](InventedTrace& made, auto) {
      made.at(11, "pyopencl");
      made.callOf("clCreateKernel", Action::build, 100us);
      workAt(made, 11, 20, worker);
      made.at(11, "pyopencl");
      made.launch({1us});
    });
  };
  EXPECT_NEAR(savingOf(reportWith("pyopencl"), "kernel-per-launch").value().count(), 9 * 20.1, 0.1);
  for (const char* worker : {"", "numpy"}) {
    EXPECT_FALSE(findingOf(reportWith(worker), "kernel-per-launch"));
    EXPECT_EQ(findingOf(reportWith(worker), "host-bound").value().line.number, 11);
  }
  EXPECT_TRUE(
      findingOf(reportOfNewKernels("pyopencl", 1us), "kernel-per-launch").value().upperBound)
      << "with no samples, whose work it is cannot be known";
}

TEST(KernelPerLaunch, WhatIsHiddenBehindABusyDeviceSavesNothing) {
  EXPECT_FALSE(savingOf(reportOfNewKernels("pyopencl", 2ms), "kernel-per-launch"));
}

TEST(TinyLaunches, OnlyManyShortKernelsInARowAreAndNoSavingIsStated) {
  const auto findingWith = [](int count, Nanos kernel, Nanos host) {
    return findingOf(reportOfFrames([&](InventedTrace& made, auto) {
                       for (int row = 0; row < count; ++row) {
                         made.launch({kernel, 200us});
                         made.pass(host);
                       }
                     }),
                     "tiny-launches");
  };
  EXPECT_FALSE(findingWith(600, 2us, 0us).value().saving);
  EXPECT_FALSE(findingWith(10, 2us, 0us));
  EXPECT_FALSE(findingWith(600, 500us, 0us));
  EXPECT_FALSE(findingWith(600, 2us, 1ms));
}

trace::Report reportOfSetUps(int lineOfWork) {
  return reportOfFrames([&](InventedTrace& made, std::uint32_t frame) {
    made.at(11, "silx");
    made.callOf("clCreateCommandQueue", Action::setUp, 2ms);
    made.pass(3ms);
    made.write(0, {4ms}).bytes = 512;
    build(made, 7);
    made.at(lineOfWork, "silx");
    made.useKernel("project", 7, frame);
    made.launch({30ms});
  });
}

TEST(SetUpInLoop, AllThatALibrarysConstructorDoesGoesAndItsBuildsAreNoSecondFinding) {
  const trace::Report report = reportOfSetUps(12);
  ASSERT_EQ(report.findings.size(), 1);
  EXPECT_NEAR(savingOf(report, "set-up-in-loop").value().count(), 9 * 30, 0.01);
  EXPECT_EQ(report.findings[0].line.number, 11);
}

TEST(SetUpInLoop, ALineThatAlsoDoesTheWorkKeepsItsTransfersAndKernels) {
  EXPECT_NEAR(savingOf(reportOfSetUps(11), "set-up-in-loop").value().count(), 9 * 23, 0.01);
}

TEST(SetUpInLoop, TheUsersWorkAndUploadOnTheLineOfANewQueueStay) {
  const auto report = reportOfFrames([](InventedTrace& made, auto) {
    made.at(11, "pyopencl");
    made.callOf("clCreateCommandQueue", Action::setUp, 5ms);
    workAt(made, 11, 20);
    made.at(11, "pyopencl");
    made.allocate(0, 1ms);
    made.write(1, {10ms});
    made.at(13, "pyopencl");
    made.launch({10ms});
  });
  EXPECT_NEAR(savingOf(report, "set-up-in-loop").value().count(), 9 * (5 + 1), 1.5);
}

void addPass(InventedTrace& made, int line) {
  made.at(line);
  made.write(1, {1ms}).hostAddress = 1;
  made.launch({2ms});
  made.at(line + 1);
  made.read(1, {1ms}).hostAddress = 2;
  made.pass(10ms);
}

TEST(HostFallback, ItIsAtTheFetchInMidChainAndHidesHostBound) {
  const trace::Report report = reportOfFrames([](InventedTrace& made, auto) {
    addPass(made, 20);
    made.at(30);
    made.write(1, {1ms});
    made.launch({2ms});
  });
  EXPECT_EQ(findingOf(report, "host-fallback").value().line.number, 21);
  EXPECT_FALSE(findingOf(report, "host-bound"));
}

TEST(HostFallback, NeitherTheNextFrameNorTheNextTileIsOne) {
  for (const int tiles : {1, 4}) {
    const auto report = reportOfFrames([&](InventedTrace& made, auto) {
      made.launch({1ms});
      for (int tile = 0; tile < tiles; ++tile) addPass(made, 20);
    });
    EXPECT_FALSE(findingOf(report, "host-fallback"));
  }
}

TEST(ElementwiseChain, ItSavesAtMostAllButItsShortestKernel) {
  const auto findingWith = [](Nanos kernel, bool readsBetween) {
    return findingOf(reportOfFrames([&](InventedTrace& made, auto) {
                       const std::array arrays{made.allocate(), made.allocate(), made.allocate(),
                                               made.allocate()};
                       for (std::size_t i = 0; i < 3; ++i)
                         made.launch({kernel}, {arrays.at(i), arrays.at(i + 1)});
                       for (std::size_t i = 1; i < 3 && readsBetween; ++i)
                         made.read(arrays.at(i), {1us});
                     }),
                     "elementwise-chain");
  };
  EXPECT_TRUE(findingWith(1ms, false).value().upperBound);
  EXPECT_NEAR(findingWith(1ms, false).value().saving.value().count(), 10 * 2, 0.1);
  EXPECT_FALSE(findingWith(1ms, true));
  EXPECT_FALSE(findingWith(50ms, false));
}

TEST(ElementwiseChain, StepsThatSwapTwoArraysAreNone) {
  const auto report = reportOfFrames([](InventedTrace& made, auto) {
    const std::vector arrays{made.allocate(), made.allocate()};
    for (int step = 0; step < 6; ++step) made.launch({1ms}, arrays);
  });
  EXPECT_FALSE(findingOf(report, "elementwise-chain"));
}

trace::Report reportOfReads(bool intoNewPages, bool kept) {
  return reportOfFrames([&](InventedTrace& made, std::uint32_t frame) {
    trace::Call& read = made.read(1, {8ms});
    read.intoNewPages = intoNewPages;
    read.hostAddress = kept ? frame : 1;
  });
}

TEST(ColdPages, ItSavesWhatAReadIntoUsedMemoryWouldUnlessEachResultIsKept) {
  EXPECT_NEAR(savingOf(reportOfReads(true, false), "cold-pages").value().count(), 9 * (8 - 0.3),
              0.1);
  EXPECT_FALSE(findingOf(reportOfReads(true, true), "cold-pages").value().saving);
  EXPECT_FALSE(findingOf(reportOfReads(false, false), "cold-pages"));
}

TEST(ColdPages, ItsSavingDoesNotAddUpWithThatOfPinnedMemory) {
  const trace::Finding finding = findingOf(reportOfReads(true, false), "cold-pages").value();
  EXPECT_THAT(finding.sharesTimeWith, testing::ElementsAre("pageable-transfer"));
  EXPECT_THAT(finding.cause, HasSubstr("do not add up"));
}

TEST(HostBound, ItNamesTheLineThatTakesTheTimeUnlessTheDeviceWorksMeanwhile) {
  const auto findingWith = [](Nanos kernel) {
    return findingOf(reportOfFrames([&](InventedTrace& made, auto) {
                       made.launch({kernel});
                       workAt(made, 15, 30);
                     }),
                     "host-bound");
  };
  const trace::Finding finding = findingWith(3ms).value();
  EXPECT_EQ(finding.line.number, 15);
  EXPECT_THAT(finding.cause,
              AllOf(HasSubstr("idle for 90% of each frame"), HasSubstr(" ms at script.py:15")));
  EXPECT_FALSE(findingWith(25ms));
}

TEST(HostBound, ItGivesALineItsTimeInOneFrameAndNamesNoneIfNoneStandsOut) {
  const auto findingWith = [](int lines) {
    return findingOf(reportOfFrames([&](InventedTrace& made, auto) {
                       for (int i = 0; i < lines; ++i)
                         workAt(made, 20 + i, static_cast<std::uint32_t>(60 / lines));
                       made.at(50);
                       made.launch({1ms});
                     }),
                     "host-bound")
        .value();
  };
  EXPECT_THAT(findingWith(1).cause, HasSubstr("60.0 ms at script.py:20"));
  EXPECT_EQ(findingWith(15).site, "");
}

TEST(AllocationInLoop, ObjectsOfManySizesAddUp) {
  const auto report = reportOfFrames([](InventedTrace& made, auto) {
    for (Bytes level = 1; level <= 100; ++level)
      made.release(made.allocate(0, 20us, 4096 * level), 20us);
    made.launch({30ms});
  });
  EXPECT_NEAR(savingOf(report, "allocation-in-loop").value().count(), 9 * 100 * 0.04, 0.1);
}

}  // namespace
}  // namespace clferry::test
