// How the results of a user's kernel are held against the expected ones.

#include "core/user_kernel/worker/checks/comparison.hpp"

#include <cmath>
#include <numeric>
#include <random>

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

namespace clferry::user {
namespace {

template <class T>
Marks wrongAmong(const std::vector<T>& found, const std::vector<T>& expected) {
  const Element type{sizeof(T) == 4 ? Scalar::f32 : Scalar::f64};
  const Buffer buffer{.name = "out", .type = type, .size = {std::to_string(found.size())}};
  return differencesOf(std::as_bytes(std::span(found)), std::as_bytes(std::span(expected)),
                       extentOf(buffer, {}), std::nullopt)
      .beyond;
}

/// Ordinary values of any scale, some near zero, and outliers in up to a tenth of the places.
template <class T>
void checkWithOutliers(std::size_t count, double tolerance) {
  std::mt19937 random(*rc::gen::arbitrary<unsigned>());
  const double scale = std::pow(10.0, *rc::gen::inRange(-12, 12));
  const double huge = *rc::gen::element(1e4 * scale, 1e30, -3e38, double{INFINITY}, double{NAN});
  const std::size_t outliers = *rc::gen::element(std::size_t{1}, count / 50, count / 10);
  const std::size_t nearZero = count / 10;
  std::vector<std::size_t> places(count);
  std::iota(places.begin(), places.end(), 0);
  if (*rc::gen::arbitrary<bool>()) std::ranges::shuffle(places, random);

  std::vector<T> expected(count);
  std::vector<T> right(count);
  std::uniform_real_distribution<double> share(0.5, 1);
  for (std::size_t i = 0; i < count; ++i) {
    const double ordinary = scale * share(random) * (i % 2 == 0 ? 1 : -1);
    const double noise = ordinary * tolerance / 10;
    const double value = i < outliers ? huge : i < outliers + nearZero ? noise : ordinary;
    expected[places[i]] = static_cast<T>(value);
    right[places[i]] = static_cast<T>(value - 2 * noise);
  }
  RC_ASSERT(wrongAmong(right, expected).count() == 0U);

  const std::size_t place = places[*rc::gen::inRange(outliers, count)];
  std::vector wrong = right;
  wrong[place] += static_cast<T>(*rc::gen::element(3 * tolerance * scale, -scale, huge));
  const Marks marks = wrongAmong(wrong, expected);
  RC_ASSERT(marks.count() == 1U);
  RC_ASSERT(marks.first() == place);
}

RC_GTEST_PROP(Comparison, OutliersLetNoWrongPixelPassAndRightOnesNearZeroStillDo, ()) {
  const auto count = *rc::gen::inRange<std::size_t>(20, 1500);
  *rc::gen::arbitrary<bool>() ? checkWithOutliers<float>(count, 1e-4)
                              : checkWithOutliers<double>(count, 1e-10);
}

TEST(Comparison, OutliersLoosenNothingWhereAlmostAllElseIsZero) {
  // Longer than what is sampled, with the outliers evenly spaced.
  std::vector<float> expected(200'000);
  for (std::size_t i = 0; i < expected.size(); i += 10) expected[i] = 1e30F;
  expected[7] = 1e-6F;
  std::vector found = expected;
  found[7] = 0;
  found[9] = 1;
  EXPECT_EQ(wrongAmong(found, expected).count(), 2U);
}

TEST(Comparison, AnInfinityOrANotANumberMustBeInItsPlace) {
  const std::vector<float> expected{INFINITY, INFINITY, NAN, 1, NAN, INFINITY};
  EXPECT_EQ(wrongAmong<float>({3e38F, -INFINITY, 0, NAN, -NAN, INFINITY}, expected).count(), 4U);
}

}  // namespace
}  // namespace clferry::user
