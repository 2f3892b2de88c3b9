#include <cstring>
#include <numeric>
#include <set>

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "core/base/system/host.hpp"
#include "core/benchmarks/parts/frame_ring.hpp"
#include "core/benchmarks/workloads/moves.hpp"
#include "core/engine/staged_transfer.hpp"
#include "core/engine/verifying/pattern.hpp"
#include "tests/support/on_device.hpp"

namespace clferry {
namespace {

using test::measure;
using test::requestOf;

void expectAllOk(const Results& results) {
  for (const Result& result : results.cases) {
    EXPECT_EQ(result.outcome, test::lacksCudaFor(result.spec) ? Outcome::unsupported : Outcome::ok)
        << result.spec.id() << ": " << result.reason;
  }
}

Results measureShare(const Request& request, std::size_t share, std::size_t shares) {
  Plan plan = test::planOf(request);
  std::erase_if(plan.cases,
                [&](const Case& each) { return !test::isInShare(each, share, shares); });
  return resultsOf(test::runToEnd({.plan = plan, .pictures = false}));
}

/// Tests are not optimised, and std::ranges::equal would take seconds over hundreds of megabytes.
bool sameBytes(std::span<const std::byte> one, std::span<const std::byte> other) {
  return one.size() == other.size() && std::memcmp(one.data(), other.data(), one.size()) == 0;
}

TEST(Routes, AreRightWithEveryOffsetPitchKindOfPagesAndContext) {
  for (const PixelType pixel : {PixelType::u8, PixelType::f32}) {
    const std::size_t share = pixel == PixelType::u8 ? 0 : 1;
    Request request = requestOf({"upload/*", "download/*", "round-trip/*"}, 1, {67, 45}, pixel);
    request.set(setting::object, allOf<ObjectUse>());
    request.set(setting::pages, allOf<Pages>());
    request.set(setting::hostOffset, {0, 4, 16, 64});
    expectAllOk(measureShare(request, share, 2));
    request.set(setting::hostOffset, {bytesPerPixel(pixel)});
    request.set(setting::pitch, {75 * bytesPerPixel(pixel)});
    request.set(setting::context, allOf<ContextScope>());
    expectAllOk(measureShare(request, share, 2));
  }
}

TEST(Routes, AreRightWithFramesThatDiffer) {
  Request request =
      requestOf({"upload/*", "download/*", "round-trip/*"}, 1, {667, 545}, PixelType::u16);
  request.set(setting::object, allOf<ObjectUse>());
  request.set(setting::frames, {Frames::different});
  request.set(setting::hostOffset, {6});
  request.set(setting::pitch, {1400});
  const Results results = measureShare(request, 0, 3);
  expectAllOk(results);
  for (const Result& result : results.cases) {
    EXPECT_THAT(result.spec.id(), testing::EndsWith(":frames=different"));
    EXPECT_FALSE(result.mayFitCache);
  }
}

TEST(Routes, FramesThatDifferAreHeldAgainstACopyOfSuchFrames) {
  Request request = requestOf({"upload/buffer-write", "upload/buffer-rect"}, 1, {600, 500});
  request.set(setting::frames, allOf<Frames>());
  request.set(setting::region, {parseRegion("8x8+0+0")});
  const Results results = measure(request);
  for (const Result& result : results.cases) {
    const Settings& settings = result.spec.settings;
    const Result& copy = results.cases[result.wall.value().limit.value().caseIndex];
    EXPECT_EQ(copy.spec.settings[setting::frames], settings[setting::frames]);
    EXPECT_EQ(result.mayFitCache,
              settings[setting::frames] == Frames::same || settings[setting::region]);
  }
}

TEST(Routes, FramesThatDifferTakeTurnsInMoreMemoryThanACacheButNotTwiceAsMuch) {
  Device device(test::testDevice());
  ThreadPool threads(1);
  const Frame frame = makePattern({{1000, 700}, PixelType::f32}, threads);
  const clferry::Setup setup{device, threads, Memory::buffer,
                             Settings{frame.shape()}.set(setting::frames, Frames::different),
                             workloads::copy()};
  FrameRing ring(setup, Storage::ordinary, Direction::up);
  ring.load({frame});
  std::set<const std::byte*> places;
  Frame before;
  for (auto place = ring.next(); places.insert(place.host.rows().start).second;
       place = ring.next()) {
    EXPECT_TRUE(sameBytes(place.host.rows().bytes(), place.holds.bytes()));
    EXPECT_FALSE(sameBytes(before.bytes(), place.holds.bytes()));
    before = place.holds;
  }
  EXPECT_GE(places.size() * HostArray::strideFor(setup), bytesBeyondCaches());
  EXPECT_LT(places.size() * frame.shape().bytes(), 2 * bytesBeyondCaches());
}

TEST(Routes, ARegionOfPaddedRowsArrivesAndCountsOnlyItsOwnBytes) {
  Request request = requestOf({"upload/*-rect"}, 1, {1921, 1081}, PixelType::u16);
  request.set(setting::object, allOf<ObjectUse>());
  request.set(setting::pitch, {4096});
  request.set(setting::region, {parseRegion("640x480+13+7")});
  const Results results = measure(request);
  expectAllOk(results);
  for (const Result& result : results.cases) EXPECT_EQ(result.bytes, 640U * 480 * 2);
}

TEST(Routes, AWriteOutsideTheRegionIsWrongData) {
  Plan plan = test::planOf(requestOf({"faulty/none"}, 1));
  plan.cases[0].settings.set(setting::region, parseRegion("5x4+3+2"));
  plan.cases[0].settings.set(setting::object, ObjectUse::reused);
  EXPECT_THAT(test::runToEnd({plan}).records()[0].end.value().reason,
              testing::ContainsRegex("pixel \\(0, 0\\) is .* should be untouched; 831 of 851"));
}

TEST(Routes, FreshPagesAreFaultedInAPhaseOfTheirOwn) {
  Request request = requestOf({"upload/buffer-write", "download/buffer-read"}, 1);
  request.set(setting::pages, allOf<Pages>());
  for (const Result& result : measure(request).cases) {
    EXPECT_EQ(result.phases.contains(Phase::pageFaults),
              result.spec.settings[setting::pages] == Pages::fresh);
  }
}

TEST(Routes, AStepWithoutAFirstUseSetsNoLimitForOneWithIt) {
  const Results results = measure(requestOf({"upload/buffer-write", "tutorial/write-buffer"}, 3));
  EXPECT_EQ(results.cases[0].wall.value().limit.value().caseIndex, 0U);
}

TEST(Routes, DisplayNamesItsRenderer) {
  const Results results = measure(requestOf({"display/readback", "display/pixel-buffer"}, 1));
  expectAllOk(results);
  for (const Result& result : results.cases) EXPECT_FALSE(result.variant.empty());
}

TEST(Stream, HasALatencyForEachFrameAndATimelineInWhichStagesKeepTheirOrder) {
  const auto run = test::runToEnd(
      {test::planOf(requestOf({"stream/serial", "stream/overlapped"}, 3, {300, 200}))});
  for (const Record& record : run.records()) {
    EXPECT_EQ(record.latencies.size(), 3U * 16);
    ASSERT_EQ(record.timeline.size(), 3U * 16);
    for (std::size_t i = 0; i < record.timeline.size(); ++i) {
      EXPECT_EQ(record.timeline[i].frame, i / 3);
      EXPECT_TRUE(i % 3 == 0 || record.timeline[i].start >= record.timeline[i - 1].end) << i;
    }
  }
  EXPECT_EQ(run.records()[0].timeline[0].queue, run.records()[0].timeline[2].queue);
  EXPECT_NE(run.records()[1].timeline[0].queue, run.records()[1].timeline[2].queue);
  // Serial frames follow one another, so their latencies fit into the time of the whole step.
  const Record& serial = run.records()[0];
  EXPECT_LE(std::accumulate(serial.latencies.begin(), serial.latencies.begin() + 16, Nanos{}),
            (serial.samples.wall[0] + Nanos{1}) * 16);
}

RC_GTEST_PROP(StagedTransfer, IsExactBothWaysAndLeavesThePaddingAlone, ()) {
  static const Device device(test::testDevice());
  const auto upTo = [](unsigned most) { return *rc::gen::resize(100, rc::gen::inRange(1U, most)); };
  const Shape shape{{upTo(90), upTo(300)}, *rc::gen::element(PixelType::u8, PixelType::f32)};
  const Bytes pitch = shape.rowBytes() + Bytes{4} * (upTo(4) - 1);
  const DeviceFrame frame(device, *rc::gen::element(Memory::buffer, Memory::image), shape);
  StagedTransfer staged(device.queue(), {upTo(6), shape.rowBytes() + Bytes{4} * upTo(900)});

  const Frame source = test::noise(shape, upTo(1000));
  std::vector sent(pitch * shape.size.height, poisonByte);
  std::vector back = sent;
  const auto rows = [&](std::vector<std::byte>& bytes) {
    return Rows{bytes.data(), shape.rowBytes(), shape.size.height, pitch};
  };
  copyRows(rowsOf(source), rows(sent));
  staged.upload(rows(sent), frame);
  const Frame arrived(shape,
                      [&](std::span<std::byte> bytes) { frame.read(rowsOf(bytes, shape)).wait(); });
  staged.download(frame, rows(back));
  RC_ASSERT(arrived == source);
  RC_ASSERT(std::ranges::equal(back, sent));
}

TEST(StagedTransfer, OffersFewTuningsThatEachHoldARowAndFitItsShareOfPinnedMemory) {
  for (const Size size : {Size{1, 1}, Size{1920, 1080}, Size{8192, 8192}, Size{65536, 3}}) {
    const Shape shape{size, PixelType::rgba32f};
    const auto candidates = StagedTransfer::candidatesFor(shape);
    EXPECT_THAT(candidates.size(), testing::AllOf(testing::Ge(1U), testing::Le(12U)));
    for (const StagedTransfer::Tuning tuning : candidates) {
      EXPECT_GE(tuning.chunk, shape.rowBytes());
      EXPECT_LE(tuning.pinned(), StagedTransfer::mostPinned);
    }
  }
}

TEST(StagedTransfer, RefusesMoreThanItsShareOfPinnedMemoryAndPassesOnADriversError) {
  const Device device(test::testDevice());
  EXPECT_THROW(StagedTransfer(device.queue(), {4, Bytes{9} << 20}), std::invalid_argument);
  const Frame frame = test::noise({{64, 64}, PixelType::f32});
  const DeviceFrame tooSmall(device.queue(), cl::Buffer(device.context(), CL_MEM_READ_WRITE, 5000),
                             frame.shape());
  EXPECT_THROW(StagedTransfer(device.queue(), {3, 1024}).upload(rowsOf(frame), tooSmall),
               cl::Error);
}

}  // namespace
}  // namespace clferry
