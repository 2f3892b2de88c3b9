// What a report tells the user of a library to do.

#include <gmock/gmock.h>

#include "core/base/errors.hpp"
#include "core/trace/boosting/trial.hpp"
#include "core/trace/remedies/library.hpp"
#include "tests/model/invented_trace.hpp"

namespace clferry::test {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

trace::Finding findingOfNewBuffers(const std::string& library, bool inPython = true) {
  InventedTrace made;
  made.at(7, library);
  made.trace().sites.back().origin.inPython = inPython;
  for (int frame = 0; frame < 10; ++frame) made.release(made.allocate(0, 9ms));
  return made.report().findings.at(0);
}

trace::Report reportOfKernels(DeviceType type, const std::string& library) {
  InventedTrace made(type);
  made.trace().notes.command = {"python3", "my script.py"};
  made.at(7, library);
  for (int frame = 0; frame < 10; ++frame) made.launch({9ms});
  made.finish();
  return made.report();
}

TEST(TraceRemedies, EachLibraryGetsItsOwn) {
  EXPECT_THAT(findingOfNewBuffers("pyopencl.array").code, HasSubstr("MemoryPool"));
  EXPECT_THAT(findingOfNewBuffers("opencv").text(),
              HasSubstr("os.environ[\"OPENCV_OPENCL_BUFFERPOOL"));
  EXPECT_THAT(findingOfNewBuffers("").mend, HasSubstr("clCreateBuffer"));
}

TEST(TraceRemedies, ABindingWithNoneHasTheUsualMendInItsOwnWords) {
  EXPECT_EQ(findingOfNewBuffers("pyopencl").mend,
            "Call cl.Buffer once, before the loop, and release() after it. With no edit, the fix "
            "“pool” of 'clferry boost' may help; 'clferry trace --try pool' measures it.");
}

TEST(TraceRemedies, ThePoolIsNamedOnlyForObjectsThatItTakes) {
  const auto isNamed = [](DeviceType type, Bytes bytes, std::uint32_t flags, bool newContexts) {
    InventedTrace made(type);
    for (int frame = 0; frame < 10; ++frame) {
      if (newContexts) made.callOf("clCreateContext", trace::Action::setUp, 1us);
      made.release(made.allocate(flags, 9ms, bytes));
    }
    return trace::couldGain(trace::Fix::pool, made.trace());
  };
  EXPECT_TRUE(isNamed(DeviceType::gpu, frameBytes, 0, false));
  EXPECT_FALSE(isNamed(DeviceType::gpu, frameBytes, trace::flag::useHostPtr, false));
  EXPECT_FALSE(isNamed(DeviceType::gpu, frameBytes, 0, true));
  EXPECT_FALSE(isNamed(DeviceType::cpu, frameBytes, 0, false));
  EXPECT_TRUE(isNamed(DeviceType::cpu, 2 * frameBytes, 0, false));
}

TEST(TraceRemedies, ANativeProgramGetsNoPython) {
  const trace::Finding finding = findingOfNewBuffers("opencv", false);
  EXPECT_THAT(finding.mend, HasSubstr("OPENCV_OPENCL_BUFFERPOOL_LIMIT"));
  EXPECT_EQ(finding.code, "");
}

TEST(TraceRemedies, ACauseInsideALibraryIsSaidToBeWithACommand) {
  EXPECT_THAT(findingOfNewBuffers("silx").mend, HasSubstr("inside silx, in its_function"));
  EXPECT_THAT(findingOfNewBuffers("gputools").mend, HasSubstr("inside gputools"));
  EXPECT_FALSE(findingOfNewBuffers("mine", false).insideLibrary);

  InventedTrace made;
  made.at(7, "pyfai");
  made.write(1, {50ms});
  const trace::Report report = made.report();
  EXPECT_THAT(report.findings.at(0).mend, HasSubstr("'clferry boost'"));
  EXPECT_THAT(report.nextSteps, testing::Not(testing::IsEmpty()));
}

TEST(TraceRemedies, AMisspeltKeyIsRefused) {
  EXPECT_EQ(trace::knownLibraries().size(), 6);
  EXPECT_THROW(trace::parseLibrary("name = 'a'\npython = true\n[[remedy]]\nrules = 'bounce'"),
               InputError);
}

TEST(TraceNextSteps, WithNoFindingTheTopKernelIsToBeCaptured) {
  const trace::Report report = reportOfKernels(DeviceType::gpu, "pyfai");
  EXPECT_THAT(report.findings, testing::IsEmpty());
  ASSERT_EQ(report.nextSteps.size(), 1);
  EXPECT_EQ(report.nextSteps[0].code,
            "clferry trace --capture work -- python3 'my script.py'\nclferry kernel work.toml");
}

TEST(TraceNextSteps, OnACpuALibrarysOwnPathComesFirst) {
  const trace::NextStep step = reportOfKernels(DeviceType::cpu, "pyfai").nextSteps.at(0);
  EXPECT_THAT(step.title, HasSubstr("pyFAI's own CPU path may be faster"));
  EXPECT_THAT(step.code, HasSubstr("cython"));
  EXPECT_EQ(step.line.number, 7);
  EXPECT_EQ(reportOfKernels(DeviceType::cpu, "pyopencl").nextSteps.size(), 1);
}

TEST(TraceNextSteps, WhateverLimitsAProgramThereIsACommandToRun) {
  using trace::Action;
  for (const Action action :
       {Action::setUp, Action::build, Action::allocate, Action::fill, Action::unknown}) {
    InventedTrace made;
    made.call({.action = action}, 1s);
    EXPECT_THAT(made.report().nextSteps.at(0).code, testing::StartsWith("clferry "));
  }
}

}  // namespace
}  // namespace clferry::test
