#include "core/engine/tuning/tuner.hpp"

#include <fstream>
#include <set>

#include <gmock/gmock.h>
#include <unistd.h>

#include "core/analysis/results/result_text.hpp"
#include "core/benchmarks/workloads/moves.hpp"
#include "core/engine/runner.hpp"
#include "tests/support/on_device.hpp"

namespace clferry {
namespace {

using testing::StartsWith;

// WASTE makes a variant slow, and SKIP makes it leave out the frame's first pixels.
constexpr kernels::Source tunable{"tunable", R"(
kernel void tunable(global const uint* in, global volatile uint* out, uint width, uint height) {
  const uint at = get_global_id(0);
  if (at < SKIP || at >= width * height) return;
  for (uint i = 0; i < WASTE; ++i) out[at] = i;
  out[at] = in[at];
})"};

class Tuning : public testing::Test {
 protected:
  void TearDown() override { remove_all(folder); }

  static KernelVariant variant(const std::string& name, const std::string& options,
                               std::size_t group = 1) {
    return {name, &tunable, options, {group, 1}, {4096, 1}};
  }

  /// The winner, by a tuner that knows only what the folder holds.
  std::string tune(const std::vector<KernelVariant>& variants, Size size = {64, 64}) {
    tries = 0;
    Tuner tuner(
        TuningCache(folder), threads, [this](std::size_t, std::size_t) { ++tries; }, budget);
    const auto best = tuner.best(device, variants, {workloads::copy(), Tolerance::exact, {{size}}});
    return best ? best->variant().name : "none";
  }

  const std::filesystem::path folder =
      std::filesystem::path(testing::TempDir()) / ("tuning-" + std::to_string(getpid()));
  const KernelVariant slow = variant("slow", "-DWASTE=10000 -DSKIP=0");
  const KernelVariant fast = variant("fast", "-DWASTE=0 -DSKIP=0");
  const KernelVariant wrong = variant("wrong", "-DWASTE=0 -DSKIP=1");
  Device device{test::testDevice()};
  ThreadPool threads{1};
  Nanos budget = std::chrono::hours(1);
  int tries = 0;
};

TEST_F(Tuning, TakesTheFastestVariantThatRunsAndIsRight) {
  EXPECT_EQ(tune({slow, fast}), "fast");
  EXPECT_EQ(tune({variant("too large", fast.options, 1U << 20U), wrong, slow}), "slow");
  EXPECT_THROW(tune({variant("too large", fast.options, 1U << 20U)}), Unsupported);
}

TEST_F(Tuning, TakesAndRemembersNoWrongVariant) {
  EXPECT_EQ(tune({wrong}), "none");
  EXPECT_FALSE(exists(folder));
}

TEST_F(Tuning, TunesAgainAfterItsBudgetCutItShort) {
  budget = {};
  EXPECT_EQ(tune({slow, fast}), "slow");
  budget = std::chrono::hours(1);
  EXPECT_EQ(tune({slow, fast}), "fast");
}

TEST_F(Tuning, ItsBudgetDoesNotEndItBeforeAVariantIsRight) {
  budget = {};
  EXPECT_EQ(tune({wrong, slow}), "slow");
}

TEST_F(Tuning, ChecksARememberedWinnerOnEachFrameOfItsClass) {
  const KernelVariant wideOnly = variant("wide only", "-DWASTE=0 -DSKIP=64-width");
  ASSERT_EQ(tune({slow, wideOnly}, {64, 48}), "wide only");
  EXPECT_EQ(tune({slow, wideOnly}, {48, 48}), "slow");
}

TEST_F(Tuning, RemembersItsWinnerForASizeClassAndRebuildsADamagedCache) {
  tune({slow, fast}, {64, 48});
  EXPECT_EQ(tune({slow, fast}, {48, 48}), "fast");
  EXPECT_EQ(tries, 0);

  std::ofstream(std::filesystem::directory_iterator(folder)->path()) << std::string(9999, '\xff');
  EXPECT_EQ(tune({slow, fast}, {64, 48}), "fast");
  EXPECT_GT(tries, 0);
  tune({slow, fast}, {64, 48});
  EXPECT_EQ(tries, 0);
}

TEST_F(Tuning, TheKeyFollowsTheDeviceTheDriverTheSourceAndTheFrame) {
  const Shape shape{{2000, 2000}};
  const DeviceInfo one = test::inventedDevice();
  DeviceInfo other = one;
  other.name = "Other";
  DeviceInfo updated = one;
  updated.driverVersion = "2";
  const kernels::Source edited{"tunable", "kernel void tunable() {}"};
  KernelVariant rewritten = fast;
  rewritten.source = &edited;
  const std::set keys{
      tuningKey(one, {&fast, 1}, shape),          tuningKey(other, {&fast, 1}, shape),
      tuningKey(updated, {&fast, 1}, shape),      tuningKey(one, {&rewritten, 1}, shape),
      tuningKey(one, {&fast, 1}, {{8000, 8000}}), tuningKey(one, {&fast, 1}, {{2001, 2000}}),
      tuningKey(one, {&fast, 1}, {{2048, 2000}})};
  EXPECT_EQ(keys.size(), 7U);
}

TEST_F(Tuning, ShowsItsProgressAndCanBeStopped) {
  const Plan plan = test::planOf(test::requestOf({"transpose/tuned"}, 1));
  clferry::Run run({{}, {}, {}, plan});
  const std::stop_source stop;
  std::vector<std::string> statuses;
  Runner(test::testBenchmarks(), {.plan = plan, .pictures = false, .tuningFolder = folder},
         stop.get_token(),
         [&](const Event& event) {
           run.apply(event);
           if (!std::holds_alternative<VariantTried>(event)) return;
           statuses.push_back(statusOf(run));
           stop.request_stop();
         })
      .wait();
  EXPECT_THAT(statuses, testing::ElementsAre(StartsWith("Tuned transpose · tuning, variant 1 of")));
  EXPECT_EQ(resultsOf(run).cases[0].outcome, Outcome::cancelled);
  EXPECT_FALSE(exists(folder));
}

}  // namespace
}  // namespace clferry
