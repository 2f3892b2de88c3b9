#include <cmath>

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "core/engine/step.hpp"
#include "core/engine/verifying/exact.hpp"
#include "core/engine/verifying/pattern.hpp"
#include "tests/support/invented_run.hpp"

namespace clferry {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

Frame floats(std::vector<double> values) {
  return {Shape{{static_cast<std::uint32_t>(values.size()), 1}, PixelType::f32},
          [&](std::span<std::byte> bytes) {
            for (std::size_t i = 0; i < values.size(); ++i)
              writeChannel(PixelType::f32, bytes, i, values[i]);
          }};
}

RC_GTEST_PROP(Verifier, FindsAnySingleFlippedBit, ()) {
  const Shape shape{{*rc::gen::inRange(1U, 70U), *rc::gen::inRange(1U, 70U)},
                    *rc::gen::elementOf(allOf<PixelType>())};
  const Order order = *rc::gen::element(asIs, Axes::xy);
  ThreadPool threads(3);
  const Frame source = makePattern(shape, threads);
  const Frame right = order == asIs ? source : test::transposeOf(source);
  RC_ASSERT(!compareExactly(right, source, order, Tolerance::exact, threads));

  const auto bit = *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, shape.bytes() * 8));
  const Frame wrong(right.shape(), [&](std::span<std::byte> bytes) {
    std::ranges::copy(right.bytes(), bytes.begin());
    bytes[bit / 8] ^= std::byte{1} << (bit % 8);
  });
  const std::size_t pixel = bit / 8 / bytesPerPixel(shape.pixel);
  const auto place = "pixel (" + std::to_string(pixel % right.size().width) + ", " +
                     std::to_string(pixel / right.size().width) + ")";
  RC_ASSERT(compareExactly(wrong, source, order, Tolerance::exact, threads)
                .value()
                .text.starts_with(place));
}

TEST(Verifier, AFloatImageMayFlushDenormalsAndAlterNansButNothingElse) {
  ThreadPool threads(1);
  const Frame source = floats({1e-40, std::nan("1"), 1});
  const Frame flushed = floats({0, -std::nan("2"), 1});
  EXPECT_FALSE(compareExactly(flushed, source, asIs, Tolerance::floatImage, threads));
  EXPECT_TRUE(compareExactly(flushed, source, asIs, Tolerance::exact, threads));
  EXPECT_TRUE(
      compareExactly(floats({0, NAN, 1.0000001}), source, asIs, Tolerance::floatImage, threads));
}

TEST(Pattern, IsNeverPoisonHasOnlyNormalFloatsAndHardlyRepeats) {
  ThreadPool threads(2);
  for (const PixelType type : allOf<PixelType>()) {
    const Frame pattern = makePattern({{1201, 999}, type}, threads);
    std::size_t symmetric = 0;
    for (std::size_t i = 0; i < pattern.size().pixels(); i += 7) {
      const std::size_t x = i % 999;
      const std::size_t y = i / 1201;
      ASSERT_LT(std::ranges::count(pattern.pixel(x, y), poisonByte),
                std::ssize(pattern.pixel(x, y)));
      ASSERT_TRUE(!isFloat(type) || (pattern.value(x, y) >= 0.125 && pattern.value(x, y) < 2));
      symmetric += std::ranges::equal(pattern.pixel(x, y), pattern.pixel(y, x)) ? 1U : 0U;
    }
    EXPECT_LT(symmetric, pattern.size().pixels() / 7 / 100) << name(type);
  }
}

TEST(EventClock, AddsUpCommandsAndDropsAbsurdStampsWithAReason) {
  const auto time = [](const std::vector<Stamps>& commands) { return eventTime(commands, 1ms); };
  EXPECT_EQ(std::get<Nanos>(time({{100, 400}, {900, 1000}})), 400ns);
  EXPECT_THAT(std::get<std::string>(time({{0, 0}})), HasSubstr("zero"));
  EXPECT_THAT(std::get<std::string>(time({{2, 3}})), HasSubstr("1 ns apart"));
  EXPECT_THAT(std::get<std::string>(time({{400, 100}})), HasSubstr("before they started"));
  EXPECT_THAT(std::get<std::string>(time({{1, 700'000}, {1, 700'000}})), HasSubstr("outlasted"));
  EXPECT_THAT(std::get<std::string>(time({{1, ~std::uint64_t{0}}})), HasSubstr("outlasted"));
}

// Bounds from below only: what was off the clock cannot also be on it.
TEST(Step, VerifyingIsOffTheClock) {
  std::array<std::byte, 1> result{};
  const auto began = std::chrono::steady_clock::now();
  const auto times = Step::time([&](Step& step) { step.deliver({Rows{result.data(), 1, 1}}); },
                                {[](const Delivery&) { std::this_thread::sleep_for(20ms); }});
  EXPECT_GE(std::chrono::steady_clock::now() - began - times.sample.wall, 20ms);
}

TEST(Step, OneThatDeliversNothingCannotPass) {
  EXPECT_THROW(Step::time([](Step&) {}, {}), std::logic_error);
}

TEST(ThreadPool, RunsEachTaskOnceInEveryJob) {
  ThreadPool threads(4);
  for (std::size_t count = 0; count < 200; ++count) {
    std::vector<int> calls(count);
    threads.forEach(count, [&](std::size_t index) { ++calls[index]; });
    ASSERT_EQ(calls, std::vector(count, 1));
  }
}

}  // namespace
}  // namespace clferry
