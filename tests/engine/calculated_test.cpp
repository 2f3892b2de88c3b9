#include "core/engine/verifying/calculated.hpp"

#include <cmath>

#include <gmock/gmock.h>

#include "core/analysis/results/result_text.hpp"
#include "core/benchmarks/workloads/filters.hpp"
#include "core/engine/verifying/verifier.hpp"
#include "tests/support/on_device.hpp"

namespace clferry {
namespace {

using testing::DoubleNear;
using testing::HasSubstr;
using testing::Pointwise;

Frame painted(Shape shape, const std::function<double(double x, double y)>& value) {
  return {shape, [&](std::span<std::byte> bytes) {
            for (std::uint32_t y = 0, i = 0; y < shape.size.height; ++y) {
              for (std::uint32_t x = 0; x < shape.size.width; ++x)
                writeChannel(shape.pixel, bytes, i++, value(x, y));
            }
          }};
}

std::vector<double> referenceOf(const Frame& frame, const Reference& reference) {
  std::vector<double> values(frame.size().pixels());
  reference.rows({&frame, 1}, 0, values);
  return values;
}

TEST(Reference, AGaussianSpreadsAnImpulseAndClampsAtTheEdge) {
  // With a radius of 1, sigma is 1/2, so a neighbour weighs e^-2 of the centre.
  const double side = 0.10650697891920075;
  const double centre = 1 - 2 * side;
  const Frame impulse = painted({{3, 3}, PixelType::f64},
                                [](double x, double y) { return x == 1 && y == 0 ? 1 : 0; });
  const double edge = centre + side;
  EXPECT_THAT(referenceOf(impulse, gaussianReference(1)),
              Pointwise(DoubleNear(1e-15), {side * edge, centre * edge, side * edge, side * side,
                                            centre * side, side * side, 0.0, 0.0, 0.0}));
}

TEST(Reference, SamplingTurnsARampByThirtyDegreesAndEnlargesIt) {
  const auto values =
      referenceOf(painted({{9, 9}, PixelType::f64}, [](double x, double) { return x; }),
                  warpReference({{9, 9}, PixelType::f64}));
  EXPECT_NEAR(values[4 * 9 + 4], 4, 1e-12);
  EXPECT_NEAR(values[4 * 9 + 5], 4 + std::sqrt(3) / 2 / 1.25, 1e-7);
  EXPECT_NEAR(values[5 * 9 + 4], 4 - 0.5 / 1.25, 1e-7);
}

TEST(Reference, ReadsByColumnGiveTheTurnedFrame) {
  const Frame frame =
      painted({{2, 3}, PixelType::f64}, [](double x, double y) { return 90 * x + 9 * y; });
  const auto by = [&](Reads reads) { return referenceOf(frame, meanReference(reads)); };
  EXPECT_THAT(by(Reads::rows), Pointwise(DoubleNear(1e-12), {40, 50, 49, 59, 58, 68}));
  EXPECT_THAT(by(Reads::columns), Pointwise(DoubleNear(1e-12), {7, 9, 11, 97, 99, 101}));
  EXPECT_THAT(by(Reads::neighbourhood), Pointwise(DoubleNear(1e-12), {33, 63, 39, 69, 45, 75}));
}

TEST(Calculated, AnErrorIsReportedUpToTheToleranceAndWrongBeyondIt) {
  const Shape shape{{5, 70}, PixelType::f32};
  const Expectation expected{workloads::convolve(), Tolerance::exact, {shape}};
  ThreadPool threads(2);
  const auto checkWith = [&](double odd) {
    const Frame result =
        painted(shape, [&](double x, double y) { return x == 3 && y == 40 ? odd : 1; });
    return Verifier(threads).check(result, painted(shape, [](double, double) { return 1; }),
                                   expected);
  };
  EXPECT_NEAR(checkWith(1 + 0x1p-20).error.value(), 0x1p-20, 1e-15);
  for (const double odd : {1.00001, double{NAN}, double{INFINITY}}) {
    const Mismatch mismatch = checkWith(odd).mismatch.value();
    EXPECT_THAT(mismatch.text, testing::AllOf(HasSubstr("pixel (3, 40)"), HasSubstr("1 of 350")));
    EXPECT_GT(mismatch.difference.value(3, 40), 0);
  }
}

TEST(Calculated, AnOutlierOfTheFrameExcusesOnlyThePixelsThatItReaches) {
  const Shape shape{{40, 40}, PixelType::f32};
  const Expectation expected{workloads::convolve(), Tolerance::exact, {shape}};
  ThreadPool threads(2);
  for (const double outlier : {1e30, -1e9, double{INFINITY}, double{NAN}}) {
    const Frame frame =
        painted(shape, [&](double x, double y) { return x + y == 0 ? outlier : 1; });
    const std::vector right = referenceOf(frame, gaussianReference(4));
    const auto passesWith = [&](double far) {
      const Frame result = painted(shape, [&](double x, double y) {
        return x == 20 && y == 20 ? far : right[static_cast<std::size_t>(40 * y + x)];
      });
      return !Verifier(threads).check(result, frame, expected).mismatch;
    };
    EXPECT_TRUE(passesWith(1 + 0x1p-20)) << outlier;
    for (const double far : {0.0, 1.001, double{NAN}}) EXPECT_FALSE(passesWith(far)) << outlier;
  }
}

TEST(Calculated, EveryFilterIsRightBesideOutliers) {
  const Frame image = painted({{37, 23}, PixelType::f32}, [](double x, double y) {
    return x == 9 && y == 9 ? 1e30 : x == 11 && y == 9 ? -1e30 : x == 30 && y == 15 ? NAN : x;
  });
  const auto run = test::runToEnd(
      {.plan = test::planOf(test::requestOf({"convolve/direct", "sample/*"}, 1)), .image = image});
  const Results results = resultsOf(run);
  for (const Result& each : results.cases) EXPECT_FALSE(each.failed()) << each.reason;
}

TEST(Calculated, AUsersFrameMayHoldNotANumberAndItsResultIsPictured) {
  const Frame image = painted({{37, 23}, PixelType::f32},
                              [](double x, double y) { return x == 9 && y == 9 ? NAN : x; });
  const auto run = test::runToEnd({.plan = test::planOf(test::requestOf(
                                       {"convolve/direct", "sample/buffer", "copy/enqueue"}, 1)),
                                   .image = image});
  const Results results = resultsOf(run);
  EXPECT_TRUE(results.allGood());
  EXPECT_LT(results.cases[0].error.value(), 1e-4);
  EXPECT_FALSE(results.cases[2].error);
  EXPECT_EQ(results.cases[0].notCompared, 9U * 9U);
  EXPECT_THAT(noteOf(results.cases[0]), HasSubstr("81 pixels not compared"));
  EXPECT_THAT(
      detailsOf(results.cases[0], results),
      testing::Contains(testing::Field(&Detail::value, HasSubstr("81 pixels, which a NaN"))));
  const Frame blurred = run.picture(PictureKind::result, 0)->pixels;
  EXPECT_TRUE(std::isnan(blurred.value(13, 13)));
  EXPECT_NEAR(blurred.value(14, 13), 14, 1e-4);
  EXPECT_EQ(run.picture(PictureKind::result, 2), nullptr);
}

}  // namespace
}  // namespace clferry
