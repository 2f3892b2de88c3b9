// The calls that a case records of one step, and the diagram that is made of them.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/analysis/charts/diagram.hpp"
#include "tests/support/on_device.hpp"

namespace clferry {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::StartsWith;

std::vector<StepCall> callsOf(const std::string& key, ObjectUse object) {
  Request request = test::requestOf({key}, 2, {64, 32});
  request.set(setting::object, {object});
  return test::runToEnd({test::planOf(request)}).records()[0].calls;
}

std::vector<std::string> linesOf(std::span<const StepCall> calls) {
  std::vector<std::string> lines;
  for (const StepCall& call : calls)
    lines.push_back(fmt::format("{}: {}({})", call.phase, call.function, call.arguments));
  return lines;
}

std::vector<std::string> tripsOf(const Diagram& diagram) {
  std::vector<std::string> trips;
  trips.reserve(diagram.trips.size());
  for (const Diagram::Trip& trip : diagram.trips) trips.push_back(describe(trip, diagram));
  return trips;
}

TEST(StepCalls, AreThoseOfOneStepWithTheirPhasesFlagsAndSizes) {
  EXPECT_THAT(
      linesOf(callsOf("upload/buffer-write", ObjectUse::fresh)),
      ElementsAre("allocate: clCreateBuffer(CL_MEM_READ_ONLY, 8 KiB, as Buffer 1)",
                  "transfer: clEnqueueWriteBuffer(Ordinary memory → Buffer 1, 8 KiB, blocking)",
                  "transfer: clWaitForEvents()",
                  StartsWith("first-use: clEnqueueNDRangeKernel(read_buffer, "),
                  "first-use: clWaitForEvents()", "release: clReleaseMemObject(Buffer 1)"));
}

TEST(StepCalls, LeaveOutWhatIsNotTimedAndTellPinnedMemory) {
  EXPECT_THAT(
      linesOf(callsOf("download/buffer-pinned", ObjectUse::reused)),
      ElementsAre("transfer: clEnqueueReadBuffer(Buffer 1 → Pinned memory, 8 KiB, blocking)",
                  "transfer: clWaitForEvents()", StartsWith("first-use: C++ loop")));
}

TEST(StepCalls, OfAStreamAreCounted) {
  std::size_t launches = 0;
  for (const StepCall& call : callsOf("stream/overlapped", ObjectUse::fresh))
    launches += call.function == "clEnqueueNDRangeKernel" ? call.count : 0;
  EXPECT_EQ(launches, 16U);
}

TEST(StepCalls, GiveADiagramWithTheHostsOwnCopiesAndWhatIsAllocated) {
  const Diagram fresh = diagramOf(callsOf("round-trip/buffer-map", ObjectUse::fresh));
  EXPECT_THAT(fresh.places,
              ElementsAre("Mapped memory", "Ordinary memory", "Buffer 1", "Buffer 2"));
  EXPECT_EQ(fresh.hostPlaces, 2U);
  EXPECT_THAT(fresh.allocated, ElementsAre(2, 3));
  EXPECT_THAT(tripsOf(fresh), Contains("Kernel copy_pixels: Buffer 1 → Buffer 2"));

  const Diagram staged = diagramOf(callsOf("upload/image-staged", ObjectUse::reused));
  EXPECT_THAT(tripsOf(staged), ElementsAre("memcpy: Ordinary memory → Pinned memory",
                                           "clEnqueueWriteImage: Pinned memory → Image 1"));
  EXPECT_THAT(staged.allocated, IsEmpty());
}

}  // namespace
}  // namespace clferry
