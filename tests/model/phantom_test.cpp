#include "core/base/frames/phantom.hpp"

#include <cmath>
#include <map>

#include <gtest/gtest.h>

#include "core/base/frames/levels.hpp"

namespace clferry {
namespace {

/// How many pixels there are of each value, in hundredths.
std::map<long, int> census(const Frame& frame, double scale = 100) {
  std::map<long, int> counts;
  for (std::size_t y = 0; y < frame.size().height; ++y) {
    for (std::size_t x = 0; x < frame.size().width; ++x)
      ++counts[std::lround(frame.value(x, y) * scale)];
  }
  return counts;
}

// From phantom(n) in GNU Octave's image package.
TEST(Phantom, HasOctavesSumsAndCounts) {
  struct Reference {
    std::uint32_t side;
    double sum;
    std::map<long, int> counts;
  };
  for (const auto& [side, sum, counts] : {
           Reference{64, 500.4, {{0, 2410}, {10, 5}, {20, 1322}, {30, 173}, {40, 4}, {100, 182}}},
           Reference{
               256, 8044.0, {{0, 38127}, {10, 91}, {20, 21579}, {30, 2841}, {40, 52}, {100, 2846}}},
           Reference{
               2000,
               494789.9,
               {{0, 2314960}, {10, 5635}, {20, 1326453}, {30, 174478}, {40, 3136}, {100, 175338}}},
       }) {
    const Frame phantom = makePhantom({{side, side}, PixelType::f64});
    double total = 0;
    for (std::size_t i = 0; i < phantom.size().pixels(); ++i)
      total += phantom.value(i % side, i / side);
    EXPECT_NEAR(total, sum, 1e-3) << side;
    EXPECT_EQ(census(phantom), counts) << side;
  }
}

TEST(Phantom, HasYUpAndXToTheRight) {
  const Frame phantom = makePhantom({{401, 201}, PixelType::f64});
  EXPECT_DOUBLE_EQ(phantom.value(200, 65), 0.3);  // The large bright ellipse at y = 0.35.
  EXPECT_DOUBLE_EQ(phantom.value(200, 135), 0.2);
  EXPECT_DOUBLE_EQ(phantom.value(135, 65), 0);  // Only the left dark ellipse reaches this high.
  EXPECT_DOUBLE_EQ(phantom.value(265, 65), 0.2);
}

TEST(Phantom, OriginalHasTheSkullAtTwo) {
  const auto counts = census(makePhantom({{256, 256}, PixelType::f32}, PhantomVariant::original));
  EXPECT_EQ(counts.at(200), 2846);
  EXPECT_EQ(counts.at(102), 21579);
}

TEST(Phantom, FillsTheRangeOfEveryPixelType) {
  for (const PixelType pixel : allOf<PixelType>()) {
    const Frame phantom = makePhantom({{64, 64}, pixel});
    const auto counts = census(phantom, 10 / fullScale(pixel));
    EXPECT_EQ(counts,
              (std::map<long, int>{{0, 2410}, {1, 5}, {2, 1322}, {3, 173}, {4, 4}, {10, 182}}))
        << name(pixel);
    EXPECT_EQ(levelsOf(phantom), (Levels{0, fullScale(pixel)})) << name(pixel);
  }
  EXPECT_EQ(formatPixel(PixelType::rgba8, makePhantom({{1, 1}, PixelType::rgba8}).bytes()),
            "(51, 51, 51, 255)");
}

TEST(Phantom, OneColumnIsTheMiddleOfAWideOne) {
  const Frame column = makePhantom({{1, 4097}, PixelType::u16});
  const Frame wide = makePhantom({{3, 4097}, PixelType::u16});
  for (std::size_t y = 0; y < 4097; ++y) ASSERT_EQ(column.value(0, y), wide.value(1, y)) << y;
}

TEST(Pixel, EveryHalfFloatSurvivesReadingAndWriting) {
  for (unsigned bits = 0; bits <= 0xffff; ++bits) {
    const std::array pixel{static_cast<std::byte>(bits), static_cast<std::byte>(bits >> 8)};
    const double value = readChannel(PixelType::f16, pixel, 0);
    std::array<std::byte, 2> again{};
    writeChannel(PixelType::f16, again, 0, value);
    ASSERT_TRUE(std::isnan(value) ? std::isnan(readChannel(PixelType::f16, again, 0))
                                  : again == pixel)
        << bits;
  }
  EXPECT_EQ(readChannel(PixelType::f16, std::array{std::byte{0xff}, std::byte{0x7b}}, 0), 65504);
}

TEST(Preview, KeepsTheProportionsAndNeverVanishes) {
  EXPECT_EQ(previewOf(makePhantom({{1920, 1080}, PixelType::f32})).shape(),
            (Shape{{128, 72}, PixelType::u8}));
  EXPECT_EQ(previewOf(makePhantom({{1, 4097}, PixelType::rgba32f})).shape(),
            (Shape{{1, 128}, PixelType::rgba8}));
}

}  // namespace
}  // namespace clferry
