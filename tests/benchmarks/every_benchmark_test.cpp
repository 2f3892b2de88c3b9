#include <set>

#include <gmock/gmock.h>

#include "core/benchmarks/list.hpp"
#include "core/model/experiment.hpp"
#include "tests/support/on_device.hpp"

namespace clferry {
namespace {

using testing::ElementsAre;

std::vector<std::string> everyKey() {
  std::vector<std::string> keys;
  for (const Benchmark& each : allBenchmarks()) keys.push_back(each.info.key);
  return keys;
}

void expectRightOrTrulyUnsupported(const Results& results) {
  for (const Result& result : results.cases) {
    const BenchmarkInfo& info = result.spec.benchmark;
    const bool doubles = result.spec.settings.shape.pixel == PixelType::f64;
    const bool impossible =
        doubles && (info.memory == Memory::image || info.path == Path::toDisplay);
    EXPECT_EQ(name(result.outcome.value()), impossible ? "unsupported" : "ok")
        << result.spec.id() << ": " << result.reason;
  }
}

class EveryBenchmark : public testing::TestWithParam<PixelType> {};

TEST_P(EveryBenchmark, IsRightAtAwkwardSizes) {
  Request request = test::requestOf(everyKey(), 1, {}, GetParam());
  request.sizes = {{1, 1}, {1, 4097}, {2, 16}, {21, 21}, {1921, 1081}};
  request.objects = allOf<ObjectUse>();
  expectRightOrTrulyUnsupported(test::measure(request));
}

INSTANTIATE_TEST_SUITE_P(, EveryBenchmark, testing::ValuesIn(allOf<PixelType>()),
                         [](const auto& each) { return std::string(name(each.param)); });

TEST(Benchmarks, AreRightOnAGpuWhoseWorkGroupsHoldOneItem) {
  DeviceInfo device = test::testDevice();
  device.type = DeviceType::gpu;
  device.maxWorkGroup = 1;
  const Results results = test::measure(test::requestOf(everyKey(), 1, {131, 67}), device);
  expectRightOrTrulyUnsupported(results);
  for (const Result& result : results.cases) {
    if (result.spec.benchmark.work == Work::transpose) {
      EXPECT_THAT(result.variant, testing::EndsWith("groups of 1×1"));
    }
  }
}

TEST(Benchmarks, AStepThatAllocatesAlsoReleasesAndATransferEndsInUse) {
  Request request = test::requestOf({"tutorial/*", "upload/*", "download/*", "round-trip/*"}, 1);
  request.objects = allOf<ObjectUse>();
  for (const Result& result : test::measure(request).cases) {
    SCOPED_TRACE(result.spec.id());
    const bool transfer = result.spec.benchmark.family() != "tutorial";
    EXPECT_TRUE(!result.phases.contains(Phase::allocate) || result.phases.contains(Phase::release));
    EXPECT_EQ(result.phases.contains(Phase::firstUse), transfer);
    EXPECT_EQ(result.residentUse.has_value(), transfer);
    if (transfer) {
      EXPECT_EQ(result.phases.contains(Phase::allocate),
                result.spec.settings.object == ObjectUse::fresh);
    }
  }
}

TEST(Benchmarks, HaveNoEventTimeWhereNoCommandCarriesTheFrame) {
  for (const Result& result :
       test::measure(test::requestOf({"upload/*-host-ptr", "*-map", "*-staged"}, 1)).cases) {
    EXPECT_TRUE(result.wall && !result.device) << result.spec.id();
  }
}

TEST(Benchmarks, HaveKeysAndLabelsOfTheirOwn) {
  std::set<std::string> words;
  for (const BenchmarkInfo& info : catalogOf(allBenchmarks())) {
    EXPECT_TRUE(words.insert(info.key).second) << info.key;
    EXPECT_TRUE(words.insert(info.label).second) << info.label;
  }
}

TEST(Experiments, EachTickedFlagAddsItsRouteBesideAPlainWrite) {
  const Catalog catalog = catalogOf(allBenchmarks());
  EXPECT_THAT(
      keysFor(experimentNamed("transpose"), {Memory::image}, {HostFlag::copyHostPtr}, catalog),
      ElementsAre("transpose/image", "upload/image-write", "upload/image-copy-host-ptr"));
  EXPECT_THAT(keysFor(experimentNamed("memory-flags"), {Memory::buffer}, {}, catalog),
              ElementsAre("upload/buffer-write"));
}

TEST(Experiments, TogetherReachEveryBenchmark) {
  std::set<std::string> reached;
  for (const Experiment& experiment : experiments()) {
    const auto keys = keysFor(experiment, {Memory::buffer, Memory::image}, experiment.flags,
                              catalogOf(allBenchmarks()));
    reached.insert(keys.begin(), keys.end());
  }
  EXPECT_THAT(reached, testing::UnorderedElementsAreArray(everyKey()));
}

}  // namespace
}  // namespace clferry
