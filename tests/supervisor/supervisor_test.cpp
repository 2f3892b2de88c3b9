#include "core/run/supervisor/supervisor.hpp"

#include <QEventLoop>
#include <QFile>
#include <csignal>

#include <gmock/gmock.h>

#include "core/base/system/host.hpp"
#include "core/devices/device_scan.hpp"
#include "tests/support/scratch.hpp"

namespace clferry {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using Watcher = std::function<void(Supervisor&, const Event&)>;

Plan planOf(std::vector<std::string> benchmarks, std::uint64_t iterations, Nanos timeout = 60s) {
  const ScanResult survey = DeviceScan(CLFERRY_FAULTY_WORKER).wait();
  Request request{std::move(benchmarks), {{37, 23}}};
  request.conditions.iterations = iterations;
  request.conditions.timeout = timeout;
  Plan plan = makePlan(request, survey.catalog, chooseDevice(survey.inventory, "cpu"),
                       thisMachine().memory);
  std::erase_if(plan.cases, [](const Case& each) { return each.role == Role::reference; });
  return plan;
}

QByteArray children() {
  QFile file("/proc/thread-self/children");
  return file.open(QIODevice::ReadOnly) ? file.readAll().trimmed() : "unknown";
}

Run supervise(const Plan& plan, const Watcher& watch = {}, const Frame& image = {},
              const QString& worker = CLFERRY_FAULTY_WORKER) {
  Supervisor supervisor(worker, plan, image, Supervisor::Pictures::wholeFrames);
  QEventLoop loop;
  QObject::connect(&supervisor, &Supervisor::finished, &loop, &QEventLoop::quit);
  QObject::connect(&supervisor, &Supervisor::happened, [&](const Event& event) {
    if (watch) watch(supervisor, event);
  });
  supervisor.start();
  loop.exec();
  EXPECT_EQ(children(), "") << "a worker was left behind";
  return *supervisor.run();
}

std::vector<std::string> outcomes(const Run& run) {
  std::vector<std::string> words;
  for (const Record& record : run.records()) {
    words.push_back(std::string(name(record.end.value().outcome)) + " " +
                    std::to_string(record.samples.size()));
  }
  return words;
}

TEST(Supervisor, AWorkerThatDiesCostsOneRowAndTheOthersKeepTheirExactCount) {
  const auto run = supervise(planOf({"faulty/none", "faulty/dies", "copy/enqueue"}, 20));
  EXPECT_THAT(outcomes(run), ElementsAre("ok 20", "crashed 0", "ok 20"));
  EXPECT_THAT(run.records()[1].end.value().reason, HasSubstr("signal 9"));
}

TEST(Supervisor, ADriverThatDiesWhileReleasingFailsTheCaseThatReleased) {
  EXPECT_THAT(outcomes(supervise(planOf({"faulty/dies-on-release", "faulty/none"}, 5))),
              ElementsAre("crashed 1", "ok 5"));
}

TEST(Supervisor, AWorkerKilledFromOutsideInMidRunCostsOneRow) {
  bool killed = false;
  const auto run = supervise(planOf({"faulty/dawdles", "copy/enqueue"}, 200),
                             [&](Supervisor& supervisor, const Event&) {
                               if (killed || supervisor.run()->records()[0].rounds.size() < 2)
                                 return;
                               killed = kill(children().toInt(), SIGKILL) == 0;
                             });
  EXPECT_THAT(outcomes(run),
              testing::UnorderedElementsAre("ok 200", testing::StartsWith("crashed")));
}

TEST(Supervisor, AHungCaseTimesOutAndTheOthersStillRun) {
  const auto run = supervise(planOf({"faulty/hangs", "faulty/none"}, 3, 3s));
  EXPECT_THAT(outcomes(run), ElementsAre("timed-out 0", "ok 3"));
}

TEST(Supervisor, StopEndsAHungWorkerAndKeepsWhatWasMeasured) {
  const auto run = supervise(planOf({"faulty/none", "faulty/hangs"}, 20, 1h),
                             [](Supervisor& supervisor, const Event&) {
                               if (supervisor.run()->caseInRound() == 1) supervisor.stop();
                             });
  EXPECT_THAT(outcomes(run), ElementsAre("cancelled 4", "cancelled 0"));
  EXPECT_TRUE(run.stopped());
}

TEST(Supervisor, WhatADriverPrintsGoesToTheLogAndCannotPassForAnEvent) {
  testing::internal::CaptureStdout();
  const auto run = supervise(planOf({"faulty/prints"}, 5));
  EXPECT_THAT(testing::internal::GetCapturedStdout(),
              HasSubstr(R"(worker: {"event":"run-finished")"));
  EXPECT_THAT(outcomes(run), ElementsAre("ok 5"));
}

TEST(Supervisor, PixelsCrossToTheWorkerAndBack) {
  const Frame image = test::noise({{37, 23}, PixelType::f32});
  const auto run = supervise(planOf({}, 1), {}, image);
  ASSERT_NE(run.picture(PictureKind::transpose), nullptr);
  EXPECT_EQ(run.picture(PictureKind::transpose)->pixels, test::transposeOf(image));
}

TEST(Supervisor, AWorkerThatCannotStartStillBringsTheRunToAnEnd) {
  const auto run = supervise(planOf({"faulty/none", "copy/enqueue"}, 1), {}, {}, "/no/such/worker");
  EXPECT_THAT(outcomes(run), ElementsAre("error 0", "error 0"));
  EXPECT_THAT(run.records()[0].end.value().reason, HasSubstr("install clferry again"));
}

TEST(DeviceScan, ADriverThatCrashesWhileBeingListedLeavesTheBenchmarksAndACause) {
  const test::OnlyDriver driver(CLFERRY_DYING_DRIVER);
  const ScanResult survey = DeviceScan(CLFERRY_WORKER).wait();
  EXPECT_FALSE(survey.catalog.empty());
  EXPECT_THAT(noDeviceAdvice(survey.inventory),
              HasSubstr("only.icd names, crashes (the worker died by signal 9)"));
  EXPECT_THAT(survey.inventory.problems.back(),
              HasSubstr("a driver failed while devices were listed"));
}

}  // namespace
}  // namespace clferry
