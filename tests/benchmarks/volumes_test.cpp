#include <gmock/gmock.h>

#include "core/base/errors.hpp"
#include "core/benchmarks/list.hpp"
#include "tests/support/on_device.hpp"

namespace clferry {
namespace {

using testing::HasSubstr;

Request ofVolumes(std::vector<std::string> benchmarks, PixelType pixel) {
  Request request = test::requestOf(std::move(benchmarks), 1, {}, pixel);
  request.sizes = {{1, 1, 1}, {5, 3, 7}, {65, 33, 17}};
  return request;
}

bool trulyUnsupported(const Case& spec) {
  const bool noTiles =
      spec.benchmark.key == "transpose/tiled" && spec.settings[setting::axes] == Axes::yz;
  return noTiles || test::lacksCudaFor(spec) ||
         (spec.benchmark.memory == Memory::image && isPacked(spec.settings.shape.pixel));
}

constexpr std::array volumeTypes{PixelType::i16, PixelType::f32, PixelType::rgb8};

class EveryRouteOfAVolume : public testing::TestWithParam<PixelType> {};

TEST_P(EveryRouteOfAVolume, IsRightWholeInSlabsAndForEverySwap) {
  std::vector<std::string> keys;
  for (const Benchmark& each : allBenchmarks()) {
    if (each.info.volumes != Volumes::no) keys.push_back(each.info.key);
  }
  Request request = ofVolumes(keys, GetParam());
  request.set(setting::axes, allOf<Axes>());
  request.set(setting::object,
              {GetParam() == PixelType::i16 ? ObjectUse::fresh : ObjectUse::reused});
  Plan plan = test::planOf(request);
  request.set(setting::slab, {1, 4});
  std::ranges::copy_if(test::planOf(request).cases, std::back_inserter(plan.cases),
                       [](const Case& each) {
                         return each.settings[setting::slab] && each.settings.shape.size.isVolume();
                       });
  // No image holds rgb8, so the sample gives the routes of images to the other two types.
  const auto share =
      static_cast<std::size_t>(std::ranges::find(volumeTypes, GetParam()) - volumeTypes.begin());
  std::erase_if(plan.cases, [&](const Case& each) {
    return !test::isInShare(each, share, each.benchmark.memory == Memory::image ? 2 : 3);
  });
  for (const Result& result : resultsOf(test::runToEnd({.plan = plan, .pictures = false})).cases) {
    EXPECT_EQ(name(result.outcome.value()), trulyUnsupported(result.spec) ? "unsupported" : "ok")
        << result.spec.id() << ": " << result.reason;
  }
}

INSTANTIATE_TEST_SUITE_P(, EveryRouteOfAVolume, testing::ValuesIn(volumeTypes),
                         [](const auto& each) { return std::string(name(each.param)); });

TEST(Volumes, WithPaddedRowsReachBuffersAndImages) {
  Request request = test::requestOf({"round-trip/*", "upload/*-rect", "stream/overlapped-write"}, 1,
                                    {65, 33, 17}, PixelType::i16);
  request.set(setting::pitch, {134});
  request.set(setting::slab, {5});
  for (const Result& result : test::measure(request).cases)
    EXPECT_EQ(result.outcome, Outcome::ok) << result.spec.id() << ": " << result.reason;
}

// Each chunk starts and ends within a slice.
TEST(Volumes, AreStagedToAnImageInChunksThatCutItsSlices) {
  for (const Result& result :
       test::measure(test::requestOf({"round-trip/image-staged"}, 1, {301, 97, 41})).cases)
    EXPECT_EQ(result.outcome, Outcome::ok) << result.reason;
}

TEST(Volumes, BeyondTheLargestAllocationGoThroughInSlabs) {
  DeviceInfo device = test::testDevice();
  device.maxAllocation = 20'000;
  Request request = test::requestOf({"round-trip/buffer-write"}, 1, {65, 33, 17}, PixelType::i16);
  EXPECT_THAT([&] { return test::planOf(request, device); },
              testing::ThrowsMessage<InputError>(HasSubstr("in slabs")));

  request.benchmarks.emplace_back("stream/*");
  request.set(setting::slab, {2, 5});
  const clferry::Run run = test::runToEnd({test::planOf(request, device)});
  EXPECT_THAT(run.problems(), testing::IsEmpty());
  for (const Result& result : resultsOf(run).cases) {
    const bool stream = result.spec.benchmark.path == Path::stream;
    const bool fits = stream && result.spec.settings[setting::slab] == 2U;
    EXPECT_EQ(result.outcome, fits ? Outcome::ok : Outcome::unsupported)
        << result.spec.id() << ": " << result.reason;
    EXPECT_THAT(fits ? result.variant : result.reason,
                HasSubstr(fits ? "9 slabs of 2 slices"
                               : (stream ? "a slab takes" : "the whole volume takes")));
  }
}

TEST(Volumes, AreNotForFiltersAndAFramesStreamsHaveNoRouteForSlabs) {
  for (const Result& result :
       test::measure(
           test::requestOf({"convolve/*", "sample/*", "access/*", "display/*"}, 1, {5, 3, 7}))
           .cases)
    EXPECT_EQ(result.reason, "it takes a frame, and not a volume") << result.spec.id();
  EXPECT_EQ(test::planOf(test::requestOf({"stream/*"}, 1)).cases.size(), 3U);
  EXPECT_EQ(test::planOf(test::requestOf({"stream/*"}, 1, {5, 3, 7})).cases.size(), 4U);
}

}  // namespace
}  // namespace clferry
