#include <ranges>
#include <set>

#include <gmock/gmock.h>

#include "core/benchmarks/list.hpp"
#include "core/benchmarks/workloads/filters.hpp"
#include "core/run/experiment.hpp"
#include "core/run/old_files.hpp"
#include "tests/support/on_device.hpp"

namespace clferry {
namespace {

using testing::ElementsAre;

std::vector<std::string> everyKey() {
  std::vector<std::string> keys;
  for (const Benchmark& each : allBenchmarks()) keys.push_back(each.info.key);
  return keys;
}

Outcome trueOutcome(const Case& spec) {
  const BenchmarkInfo& info = spec.benchmark;
  const PixelType pixel = spec.settings.shape.pixel;
  if (pixel == PixelType::f64 && (info.memory == Memory::image || info.path == Path::toDisplay)) {
    return Outcome::unsupported;
  }
  const bool wideIntegers = pixel == PixelType::u32 || pixel == PixelType::i32;
  if ((isPacked(pixel) && info.memory == Memory::image) ||
      (wideIntegers && info.key == "sample/image"))
    return Outcome::unsupported;
  if (info.key == "transpose/clblast-tuned" ||
      (info.key == "transpose/clblast" && pixel != PixelType::f32)) {
    return Outcome::unsupported;
  }
  static const std::string extensions =
      Device(test::testDevice()).handle().getInfo<CL_DEVICE_EXTENSIONS>();
  if (info.key == "display/external-memory" &&
      extensions.find("external_memory_opaque_fd") == std::string::npos)
    return Outcome::unsupported;
  if (test::lacksCudaFor(spec)) return Outcome::unsupported;
  if (info.key == "convolve/image-over-buffer" &&
      extensions.find("image2d_from_buffer") == std::string::npos)
    return Outcome::unsupported;
  // PoCL 3 lists R/HALF_FLOAT, but its kernels read garbage from it.
  const bool pocl3 = test::testDevice().platform.version.find("PoCL 3.") != std::string::npos;
  return info.key == "sample/image" && pixel == PixelType::f16 && pocl3 ? Outcome::wrongData
                                                                        : Outcome::ok;
}

void expectRightOrTrulyUnsupported(const Results& results) {
  for (const Result& result : results.cases) {
    EXPECT_EQ(name(result.outcome.value()), name(trueOutcome(result.spec)))
        << result.spec.id() << ": " << result.reason;
  }
}

class EveryBenchmark : public testing::TestWithParam<PixelType> {};

TEST_P(EveryBenchmark, IsRightAtAwkwardSizes) {
  Request request = test::requestOf(everyKey(), 1, {}, GetParam());
  const Size large{1921, 1081};
  request.sizes = {{1, 1}, {1, 4097}, {2, 16}, {21, 21}, large};
  // These move as the unsigned or float type of their size does.
  const bool twin = isSigned(GetParam()) || GetParam() == PixelType::u32;
  if (twin) request.sizes = {{1, 1}, {131, 67}};
  if (!twin) request.set(setting::object, allOf<ObjectUse>());
  Plan plan = test::planOf(request);
  // A CPU takes seconds to calculate on a large image, so one pixel type stands for all there.
  std::erase_if(plan.cases, [&](const Case& each) {
    return each.benchmark.work != "copy" && each.benchmark.work != "transpose" &&
           each.benchmark.memory == Memory::image && each.settings.shape.size == large &&
           GetParam() != PixelType::f32;
  });
  // Each type costs a build of each kernel. In the sample, a benchmark meets one type at every
  // size. That type may be one that it lacks, so it also meets f32 at one size.
  std::erase_if(plan.cases, [](const Case& each) {
    return !test::isInShare(each, static_cast<std::size_t>(GetParam()),
                            allOf<PixelType>().size()) &&
           each.settings.shape != Shape{{21, 21}, PixelType::f32};
  });
  expectRightOrTrulyUnsupported(resultsOf(test::runToEnd({.plan = plan, .pictures = false})));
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
    if (result.spec.benchmark.work == "transpose" && !result.variant.empty()) {
      EXPECT_THAT(result.variant, testing::EndsWith("groups of 1×1"));
    }
  }
}

TEST(Benchmarks, AStepThatAllocatesAlsoReleasesAndATransferEndsInUse) {
  Request request = test::requestOf({"tutorial/*", "upload/*", "download/*", "round-trip/*"}, 1);
  request.set(setting::object, allOf<ObjectUse>());
  for (const Result& result : test::measure(request).cases) {
    if (test::lacksCudaFor(result.spec)) continue;
    SCOPED_TRACE(result.spec.id());
    const bool transfer = result.spec.benchmark.family() != "tutorial";
    EXPECT_TRUE(!result.phases.contains(Phase::allocate) || result.phases.contains(Phase::release));
    EXPECT_EQ(result.phases.contains(Phase::firstUse), transfer);
    EXPECT_EQ(result.residentUse.has_value(), transfer);
    if (transfer) {
      EXPECT_EQ(result.phases.contains(Phase::allocate),
                result.spec.settings[setting::object] == ObjectUse::fresh);
    }
  }
}

TEST(Benchmarks, HaveNoEventTimeWhereNoCommandCarriesTheFrame) {
  for (const Result& result :
       test::measure(test::requestOf({"upload/*-host-ptr", "*-map", "*-staged"}, 1)).cases) {
    EXPECT_TRUE(result.wall && !result.device) << result.spec.id();
  }
}

TEST(Benchmarks, AWorkGroupSizeIsUsedOrRefusedWithTheLimit) {
  Request request = test::requestOf({"copy/*-per-item"}, 1, {131, 67});
  request.set(setting::workGroup, {3, 65536});
  const Results results = test::measure(request);
  ASSERT_EQ(results.cases.size(), 4U);
  EXPECT_EQ(results.cases[0].spec.id(), "copy/row-per-item:131x67:f32:work-group=3");
  EXPECT_EQ(results.cases[1].variant, "a pixel an item, groups of 3×1");
  EXPECT_EQ(results.cases[1].outcome, Outcome::ok);
  EXPECT_EQ(results.cases[2].outcome, Outcome::unsupported);
  EXPECT_THAT(results.cases[2].reason, testing::HasSubstr("work-groups of at most"));
}

TEST(Benchmarks, ALoopOnTheHostKeepsAtMostOneCoreBusy) {
  const CpuFigures cpu =
      test::measure(test::requestOf({"transpose/host"}, 5, {300, 300})).cases.at(0).cpu.value();
  EXPECT_GT(cpu.cores, 0);
  EXPECT_LT(cpu.cores, 1.2);
}

TEST(Benchmarks, AConvolutionsPassesAreItsPhases) {
  Request request = test::requestOf({"convolve/direct", "convolve/via-transpose"}, 1);
  request.set(setting::object, allOf<ObjectUse>());
  std::vector<std::vector<Phase>> phases;
  for (const Result& result : test::measure(request).cases) {
    std::ranges::copy_if(phasesAround(result.spec.benchmark.phases),
                         std::back_inserter(phases.emplace_back()),
                         [&](const Phase& phase) { return result.phases.contains(phase); });
  }
  using workloads::rowPass, workloads::columnPass, workloads::transposePass,
      workloads::secondRowPass, workloads::transposeBack;
  const Phase allocate = Phase::allocate;
  const Phase release = Phase::release;
  EXPECT_THAT(phases,
              ElementsAre(ElementsAre(allocate, rowPass, columnPass, release),
                          ElementsAre(allocate, rowPass, transposePass, secondRowPass,
                                      transposeBack, release),
                          ElementsAre(rowPass, columnPass),
                          ElementsAre(rowPass, transposePass, secondRowPass, transposeBack)));
}

TEST(Benchmarks, NeedAnImageThatHoldsTheirResultToo) {
  const Settings wide{{{16384, 8}, PixelType::f32}};
  const auto lack = [&](const std::string& key) {
    const auto& all = test::testBenchmarks();
    const auto found = std::ranges::find(all, key, [](auto& each) { return each.info.key; });
    return whyUnsupported(test::inventedDevice(), *found, wide).value_or("nothing");
  };
  EXPECT_EQ(lack("upload/image-write"), "nothing");
  EXPECT_THAT(lack("transpose/image"), testing::HasSubstr("16384×8192"));
}

TEST(Benchmarks, DeclareWhatOlderFilesSayByTheirKeys) {
  const Catalog catalog = catalogOf(allBenchmarks());
  const auto known = [&](const std::string& key) {
    return std::ranges::count(catalog, key, &BenchmarkInfo::key) > 0 ? key : "";
  };
  for (const BenchmarkInfo& info : catalog) {
    if (info.technique == Technique::cuda) continue;  // No older file has these.
    if (info.technique != Technique::tuned && info.work != "convolve" && info.objects.empty())
      continue;
    BenchmarkInfo old{
        .key = info.key, .label = {}, .sentence = {}, .path = info.path, .work = info.work};
    declareByKey(old);
    EXPECT_EQ(std::tie(old.technique, old.phases), std::tie(info.technique, info.phases))
        << info.key;
    EXPECT_EQ(known(old.baseline), known(info.baseline)) << info.key;
    EXPECT_EQ(known(old.bufferTwin), known(info.bufferTwin)) << info.key;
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
      keysFor(experimentNamed("transpose"), {Memory::image}, {HostFlag::copyHostPtr}, catalog, {}),
      ElementsAre("transpose/host", "transpose/image", "upload/image-write",
                  "upload/image-copy-host-ptr"));
  EXPECT_THAT(keysFor(experimentNamed("memory-flags"), {Memory::buffer}, {}, catalog, {}),
              ElementsAre("upload/buffer-write"));
}

std::set<std::string> keysOfAllExperiments(bool cuda) {
  DeviceInfo device;
  device.cuda = cuda;
  std::set<std::string> reached;
  for (const Experiment& experiment : experimentsIn(catalogOf(allBenchmarks()))) {
    const auto keys = keysFor(experiment, {Memory::buffer, Memory::image},
                              {HostFlag::useHostPtr, HostFlag::copyHostPtr, HostFlag::allocHostPtr},
                              catalogOf(allBenchmarks()), device);
    reached.insert(keys.begin(), keys.end());
  }
  return reached;
}

TEST(Experiments, TogetherReachEveryBenchmarkButLeaveOutCudaWhereThereIsNone) {
  std::vector keys = everyKey();
  EXPECT_THAT(keysOfAllExperiments(true), testing::UnorderedElementsAreArray(keys));
  EXPECT_EQ(std::erase_if(keys, [](const std::string& key) { return matchesGlob(key, "*cuda*"); }),
            6U);
  EXPECT_THAT(keysOfAllExperiments(false), testing::UnorderedElementsAreArray(keys));
}

}  // namespace
}  // namespace clferry
