#include <cmath>
#include <numbers>

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include "core/base/errors.hpp"
#include "core/base/frames/axes.hpp"
#include "core/base/frames/conversion.hpp"
#include "core/base/frames/levels.hpp"
#include "core/base/frames/phantom.hpp"
#include "core/base/frames/slices.hpp"
#include "core/run/json.hpp"
#include "tests/support/invented_run.hpp"

namespace clferry {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

/// Each pixel says where it is: 100z + 10y + x.
Frame placesIn(Size size) {
  return {{size, PixelType::i16}, [size](std::span<std::byte> bytes) {
            for (std::size_t i = 0; i < size.pixels(); ++i) {
              const std::size_t place = i / size.slice().pixels() * 100 +
                                        i / size.width % size.height * 10 + i % size.width;
              writeChannel(PixelType::i16, bytes, i, static_cast<double>(place));
            }
          }};
}

Frame rowOf(PixelType pixel, const std::vector<double>& channels) {
  return {{{static_cast<std::uint32_t>(channels.size() / channelCount(pixel)), 1}, pixel},
          [&](std::span<std::byte> bytes) {
            for (std::size_t i = 0; i < channels.size(); ++i)
              writeChannel(pixel, bytes, i, channels[i]);
          }};
}

TEST(Volumes, HaveAThirdSideInSizesAndCaseIds) {
  EXPECT_EQ(parseSize("512×256X400"), (Size{512, 256, 400}));
  EXPECT_EQ(parseSize("7x3x1"), (Size{7, 3}));
  EXPECT_THAT(parseSizes("16x16x4..64x64x16"),
              ElementsAre(Size{16, 16, 4}, Size{32, 32, 8}, Size{64, 64, 16}));
  EXPECT_THAT(parseSizes("16x16x9..32x32x9"), ElementsAre(Size{16, 16, 9}, Size{32, 32, 9}));
  for (const char* bad : {"4x4x0", "4x4x", "4x4x4x4", "4x4x65537"})
    EXPECT_THROW(parseSize(bad), InputError) << bad;
  EXPECT_THAT([] { checkLimits({{2048, 2048, 2048}, PixelType::f32}); },
              ThrowsMessage<InputError>(HasSubstr("the most slices that fit are 1024")));

  Case spec = test::inventedCase("transpose/tuned");
  spec.settings = Settings{{{5, 3, 7}, PixelType::i16}}.set(setting::axes, Axes::xy);
  EXPECT_EQ(spec.id(), "transpose/tuned:5x3x7:i16");
  spec.settings.set(setting::axes, Axes::yz).set(setting::slab, 2);
  EXPECT_EQ(spec.id(), "transpose/tuned:5x3x7:i16:slab=2:axes=yz");
  const RunStarted start = test::InventedRun({spec}).run().start();
  EXPECT_EQ(std::get<RunStarted>(decodeEvent(encode(start))).plan.cases.at(0).id(), spec.id());
}

TEST(Volumes, ASwapMovesEachPixelToItsPlace) {
  const Frame volume = placesIn({4, 3, 2});
  const auto at = [&](Axes axes, std::size_t x, std::size_t y, std::uint32_t z) {
    return transposed(volume, axes).slices(z, 1).value(x, y);
  };
  EXPECT_EQ(at(Axes::xy, 2, 3, 1), 123);
  EXPECT_EQ(at(Axes::xz, 1, 2, 3), 123);
  EXPECT_EQ(at(Axes::yz, 3, 1, 2), 123);
}

TEST(Volumes, ASwapUndoesItselfAndKnowsEachPixelsSource) {
  EXPECT_TRUE(rc::check([] {
    const auto side = rc::gen::inRange(1U, 35U);
    const Shape shape{{*side, *side, *side % 20 + 1}, *rc::gen::elementOf(allOf<PixelType>())};
    const Axes axes = *rc::gen::elementOf(allOf<Axes>());
    const Frame volume = test::noise(shape, 1);
    const Frame result = transposed(volume, axes);
    RC_ASSERT(transposed(result, axes) == volume);
    const std::size_t index = *rc::gen::inRange<std::size_t>(0, shape.size.pixels());
    const std::size_t step = bytesPerPixel(shape.pixel);
    RC_ASSERT(result.bytes()[index * step] ==
              volume.bytes()[SwapWalk(shape.size, axes).sourceOf(index) * step]);
  }));
}

TEST(Volumes, EachPlaneHasItsFirstAxisAcross) {
  const Frame volume = placesIn({4, 3, 2});
  EXPECT_EQ(planeOf(volume, Axes::xy, 1).value(3, 2), 123);
  EXPECT_EQ(planeOf(volume, Axes::xz, 2).value(3, 1), 123);
  EXPECT_EQ(planeOf(volume, Axes::yz, 3).value(2, 1), 123);
  EXPECT_EQ(planeOf(volume, Axes::yz, 0).size(), (Size{3, 2}));
}

TEST(Volumes, ThePhantomHasTheMassOfItsEllipsoids) {
  // Each is its intensity times its three half-axes.
  const double mass =
      .69 * .92 * .81 - .8 * .6624 * .874 * .78 - .2 * (.11 * .31 * .22 + .16 * .41 * .28) +
      .1 *
          (.21 * .25 * .41 + 2 * .046 * .046 * .05 + .046 * .023 * (.05 + .02) + .023 * .023 * .02);
  const Frame phantom = makePhantom({{161, 161, 161}, PixelType::f32});
  std::vector<double> values(phantom.size().pixels());
  readChannels(PixelType::f32, phantom.bytes(), values);
  EXPECT_NEAR(std::reduce(values.begin(), values.end()) / (80 * 80 * 80),
              mass * 4 / 3 * std::numbers::pi, 0.004);
  EXPECT_EQ(std::ranges::min(values), 0);
  // The two small spheres lie a quarter of the way from the middle to the last slice.
  EXPECT_FLOAT_EQ(static_cast<float>(phantom.slices(100, 1).value(80, 88)), 0.3F);
  EXPECT_FLOAT_EQ(static_cast<float>(phantom.slices(60, 1).value(80, 88)), 0.2F);
  EXPECT_EQ(previewOf(phantom), previewOf(phantom.slices(80, 1)));
}

TEST(Volumes, AHotPixelDoesNotSetTheUsualLevels) {
  std::vector<double> values(500);
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = static_cast<double>(i % 101);
  values[7] = 30000;
  EXPECT_EQ(levelsOf(rowOf(PixelType::i16, values)), (Levels{0, 30000}));
  EXPECT_EQ(usualLevelsOf(rowOf(PixelType::i16, values)), (Levels{0, 100}));
}

TEST(Slices, AreAllOneOrARangeWithinTheFile) {
  EXPECT_EQ(parseSlices("all").countOf(9), 9U);
  EXPECT_EQ(parseSlices("8").countOf(9), 1U);
  EXPECT_EQ(parseSlices("2..4").countOf(9), 3U);
  EXPECT_THAT([] { return parseSlices("9").countOf(9); },
              ThrowsMessage<InputError>(HasSubstr("from 0 to 8")));
  for (const char* bad : {"", "-1", "4..2", "2..", "..2", "one"})
    EXPECT_THROW(parseSlices(bad), InputError) << bad;
}

TEST(Pixels, ConvertOnlyWhereNoValueChanges) {
  using enum PixelType;
  EXPECT_EQ(converted(rowOf(i16, {-32768, 32767}), f32), rowOf(f32, {-32768, 32767}));
  EXPECT_EQ(converted(rowOf(u32, {4294967295}), f64), rowOf(f64, {4294967295}));
  EXPECT_EQ(converted(rowOf(rgba8, {1, 2, 3, 255}), rgb8), rowOf(rgb8, {1, 2, 3}));
  EXPECT_EQ(converted(rowOf(rgb8, {1, 2, 3}), rgba8), rowOf(rgba8, {1, 2, 3, 255}));
  EXPECT_THAT([] { return converted(rowOf(i16, {5, -1}), u16); },
              ThrowsMessage<InputError>(HasSubstr("pixel (1, 0), which is -1")));
  EXPECT_THROW(converted(rowOf(i32, {16777217}), f32), InputError);
  EXPECT_THROW(converted(rowOf(f32, {NAN}), i32), InputError);
  EXPECT_THROW(converted(rowOf(rgba8, {1, 2, 3, 4}), rgb8), InputError);
  EXPECT_THROW(converted(rowOf(u8, {1}), rgb8), InputError);
}

}  // namespace
}  // namespace clferry
