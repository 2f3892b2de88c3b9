// Every variant of the tuned kernels, in the forms for both kinds of device.

#include <cstring>
#include <filesystem>
#include <fstream>

#include <gmock/gmock.h>
#include <spawn.h>
#include <sys/wait.h>

#include "core/benchmarks/parts/convolve_variants.hpp"
#include "core/benchmarks/parts/transpose_variants.hpp"
#include "core/benchmarks/parts/tuned_variants.hpp"
#include "core/benchmarks/parts/value_options.hpp"
#include "core/benchmarks/workloads/filters.hpp"
#include "core/benchmarks/workloads/moves.hpp"
#include "core/engine/verifying/pattern.hpp"
#include "core/engine/verifying/verifier.hpp"
#include "kernels/sources.hpp"
#include "tests/support/on_device.hpp"

namespace clferry {
namespace {

/// The workloads that have tuned kernels.
enum class Work : std::uint8_t { copy, transpose, convolve };

const Workload& workloadOf(Work work) {
  if (work == Work::convolve) return workloads::convolve();
  return work == Work::copy ? workloads::copy() : workloads::transpose();
}

std::vector<KernelVariant> variantsOf(Work work, const Settings& settings,
                                      const DeviceInfo& device) {
  if (work == Work::copy) return tunedCopyVariants(settings.shape, device);
  if (work == Work::transpose)
    return tunedTransposeVariants(settings.shape, device, settings[setting::axes]);
  auto variants = tunedConvolveVariants(settings.shape, device, settings[setting::radius]);
  for (KernelVariant& variant : variants) variant.options += gaussianOptions(settings);
  return variants;
}

/// A frame in the middle of a buffer that is otherwise full of poison.
class Guarded {
 public:
  Guarded(const Device& device, Shape shape)
      : whole_(device.context(), CL_MEM_READ_WRITE, shape.bytes() + 2 * margin),
        frame_(device.queue(), partOf(whole_, shape), shape) {
    device.queue().enqueueFillBuffer(whole_, poisonByte, 0, shape.bytes() + 2 * margin);
    device.queue().finish();
  }

  [[nodiscard]] const DeviceFrame& frame() const { return frame_; }

  [[nodiscard]] bool canariesLive() const {
    static const std::vector poison(margin, poisonByte);
    std::vector<std::byte> bytes(margin);
    return std::ranges::all_of(
        std::array{Bytes{0}, margin + frame_.shape().bytes()}, [&](Bytes at) {
          frame_.queue().enqueueReadBuffer(whole_, CL_TRUE, at, margin, bytes.data());
          return std::memcmp(bytes.data(), poison.data(), margin) == 0;
        });
  }

 private:
  static constexpr Bytes margin = Bytes{1} << 18;

  static cl::Buffer partOf(cl::Buffer& whole, Shape shape) {
    const cl_buffer_region region{margin, shape.bytes()};
    return whole.createSubBuffer(CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &region);
  }

  cl::Buffer whole_;
  DeviceFrame frame_;
};

void expectRight(Device& device, const KernelVariant& variant, const Expectation& expected) {
  const Shape shape = expected.settings.shape;
  SCOPED_TRACE(describe(variant) + " on " + describe(shape) + describeChanged(expected.settings));
  const Frame frame = test::noise(shape, shape.bytes());
  const Guarded in(device, shape);
  const Guarded out(device, expected.result().shape);
  in.frame().write(rowsOf(frame)).wait();
  try {
    Kernel(device, {&variant, 1}, shape).run(in.frame(), out.frame()).wait();
  } catch (const Unsupported&) {
    // NVIDIA's driver allows a kernel smaller groups than the device, and the tuner drops it.
    EXPECT_EQ(device.info().type, DeviceType::gpu);
    return;
  }
  ThreadPool threads(1);
  Verifier verifier(threads);
  const Check check =
      verifier.check(verifier.fetch({out.frame()}, out.frame().shape()), frame, expected);
  EXPECT_EQ(check.mismatch.value_or(Mismatch{}).text, "");
  EXPECT_TRUE(in.canariesLive() && out.canariesLive());
}

/// Each pixel type costs a build of each variant. So the sample takes `half` of the types, 0 or 1,
/// and the variants take turns to meet them.
void checkVariants(Work work, DeviceType form, std::size_t half, std::uint32_t longestSide,
                   int sizes) {
  Device device(test::testDevice());
  DeviceInfo claimed = device.info();
  if (claimed.type != DeviceType::gpu) claimed.type = form;
  auto random = test::seeded(static_cast<std::uint64_t>(work) + 1);
  const auto side = [&] {
    const std::uint32_t any = std::uniform_int_distribution(1U, longestSide)(random);
    return std::array{any, any, any % 7 + 1, (any + 63) / 64 * 64}.at(random() % 4);
  };
  std::size_t turn = 0;
  for (const PixelType pixel : allOf<PixelType>()) {
    // Copies and transposes move bits, and have met these sizes of pixel.
    if (!test::full() && (work == Work::convolve ? pixel == PixelType::i32
                                                 : isSigned(pixel) || pixel == PixelType::u32))
      continue;
    const std::uint32_t radius = std::array{4U, 1U, 32U, 4U, 7U, 13U, 2U}.at(turn++ % 7);
    if (!test::full() && turn % 2 != half) continue;
    for (int i = 0; i < sizes; ++i) {
      Settings settings{{{side(), side()}, pixel}};
      if (work == Work::convolve) settings.set(setting::radius, radius);
      const auto variants = variantsOf(work, settings, claimed);
      for (std::size_t index = 0; index < variants.size(); ++index) {
        if (test::full() || (index + turn / 2) % std::min<std::size_t>(variants.size(), 4) == 0) {
          expectRight(device, variants[index], {workloadOf(work), Tolerance::exact, settings});
        }
      }
    }
  }
}

/// The planes that are turned are large, and few.
Settings swapOf(Size plane, PixelType pixel, Axes axes, int turn) {
  const Size planes{plane.width, plane.height,
                    static_cast<std::uint32_t>(3 + turn % 2 * (axes == Axes::yz ? 0 : 2))};
  return Settings{{axes == Axes::xy ? planes : planes.transposed(Axes::yz), pixel}}.set(
      setting::axes, axes);
}

/// In the sample, each size of pixel meets one swap in one variant. `third` chooses which.
void checkSwaps(DeviceType form, std::size_t third, std::uint32_t longestSide, int sizes) {
  Device device(test::testDevice());
  DeviceInfo claimed = device.info();
  if (claimed.type != DeviceType::gpu) claimed.type = form;
  auto random = test::seeded(7);
  const auto side = [&] {
    const std::uint32_t any = std::uniform_int_distribution(1U, longestSide)(random);
    return std::array{any, any, any % 7 + 1, (any + 31) / 32 * 32}.at(random() % 4);
  };
  std::size_t turn = 0;
  for (const PixelType pixel :
       {PixelType::u8, PixelType::i16, PixelType::rgb8, PixelType::f32, PixelType::rgba32f}) {
    ++turn;
    for (const Axes axes : allOf<Axes>()) {
      if (!test::full() && (turn + static_cast<std::size_t>(axes)) % 3 != third) continue;
      for (int i = 0; i < sizes; ++i) {
        const Settings settings = swapOf({side(), side()}, pixel, axes, i);
        const auto variants = variantsOf(Work::transpose, settings, claimed);
        for (std::size_t index = 0; index < variants.size(); ++index) {
          if (test::full() || index == turn % variants.size())
            expectRight(device, variants[index],
                        {workloads::transpose(), Tolerance::exact, settings});
        }
      }
    }
  }
}

TEST(EverySwapOfAVolume, IsRightInItsFormForACpu) { checkSwaps(DeviceType::cpu, 0, 400, 8); }
TEST(EverySwapOfAVolume, IsRightInItsFormForAGpu) { checkSwaps(DeviceType::gpu, 1, 300, 8); }

void checkNarrowConvolutions(std::span<const Size> sizes) {
  Device device(test::testDevice());
  DeviceInfo claimed = device.info();
  claimed.type = DeviceType::gpu;
  std::uint32_t radius = 4;
  for (const PixelType pixel : {PixelType::u8, PixelType::i16, PixelType::i8, PixelType::u16}) {
    for (const Size size : sizes) {
      const auto settings = Settings{{size, pixel}}.set(setting::radius, radius);
      const auto variants = variantsOf(Work::convolve, settings, claimed);
      ASSERT_EQ(variants.front().source, &kernels::convolve_narrow);
      expectRight(device, variants.front(), {workloads::convolve(), Tolerance::exact, settings});
    }
    --radius;
  }
}

TEST(TheNarrowConvolution, IsRightAtEveryEdgeOfItsStrips) {
  checkNarrowConvolutions(std::array<Size, 4>{{{8, 1}, {16, 3}, {1032, 64}, {520, 131}}});
}

class EveryVariant : public testing::TestWithParam<std::tuple<Work, DeviceType>> {};

TEST_P(EveryVariant, IsRightAndStaysBetweenItsCanaries) {
  const auto [work, form] = GetParam();
  checkVariants(work, form, form == DeviceType::cpu ? 1 : 0, 600, 8);
}

TEST_P(EveryVariant, HasANameOfItsOwnAndOneFitsTheSmallestDevice) {
  const auto [work, form] = GetParam();
  DeviceInfo info = test::testDevice();
  info.type = form;
  const Settings settings = Settings{{{67, 130}, PixelType::rgba32f}}.set(setting::radius, 32);
  std::set<std::string> names;
  for (const KernelVariant& variant : variantsOf(work, settings, info)) {
    EXPECT_TRUE(names.insert(describe(variant)).second) << describe(variant);
  }
  info.maxWorkGroup = 1;
  info.localMemory = 16384;
  Device small(info);
  const Kernel fitting(small, variantsOf(work, settings, info), settings.shape);
  expectRight(small, fitting.variant(), {workloadOf(work), Tolerance::exact, settings});
}

INSTANTIATE_TEST_SUITE_P(, EveryVariant,
                         testing::Combine(testing::Values(Work::copy, Work::transpose,
                                                          Work::convolve),
                                          testing::Values(DeviceType::cpu, DeviceType::gpu)),
                         [](const auto& each) {
                           return workloadOf(std::get<Work>(each.param)).name + "_" +
                                  std::string(name(std::get<DeviceType>(each.param)));
                         });

// The tests of UnderOclgrind are disabled because the tests of Oclgrind start them, inside it.

// In the sample, each form meets here the types that it does not meet on the driver.
TEST(UnderOclgrind, DISABLED_TunedKernels) {
  for (const Work work : {Work::copy, Work::transpose, Work::convolve}) {
    for (const DeviceType form : {DeviceType::cpu, DeviceType::gpu})
      checkVariants(work, form, form == DeviceType::cpu ? 0 : 1, 70, 1);
  }
  checkNarrowConvolutions(std::array{Size{16, 11}});
}

TEST(UnderOclgrind, DISABLED_Swaps) {
  for (const DeviceType form : {DeviceType::cpu, DeviceType::gpu}) checkSwaps(form, 2, 40, 1);
}

TEST(UnderOclgrind, DISABLED_SimpleKernels) {
  Request request = test::requestOf(
      {"copy/*-item", "transpose/naive", "transpose/tiled", "transpose/image", "convolve/direct",
       "convolve/image", "sample/*", "access/buffer", "access/image", "round-trip/*-write"},
      1, {35, 19});
  request.pixels = {PixelType::f32, PixelType::rgba8};
  request.set(setting::object, {ObjectUse::reused});
  for (const Result& result : test::measure(request).cases) {
    if (test::lacksCudaFor(result.spec)) continue;
    EXPECT_EQ(result.outcome, Outcome::ok) << result.spec.id() << ": " << result.reason;
  }
}

// Oclgrind's buffers are all aligned, so a second kernel moves the start as a host offset would.
TEST(UnderOclgrind, DISABLED_AFirstUseAtAnOffset) {
  const std::string text = std::string(kernels::read_buffer.text) + R"(
kernel void shifted(global const uchar* in, global uint* sums, uint width, uint height) {
  read_buffer((global const void*)(in + OFFSET), sums, width / 2, height);
})";
  const kernels::Source source{"shifted", text};
  Device device(test::testDevice());
  const Shape shape{{256, 1}, PixelType::u8};
  for (const char* options : {"1 -DGROUP=1", "2 -DGROUP=2", "4 -DGROUP=2", "16 -DGROUP=2"}) {
    const KernelVariant variant{
        "shifted", &source, std::string("-DCOUNT=4 -DOFFSET=") + options, {1, 1}, {1, 1}};
    const DeviceFrame in(device, Memory::buffer, shape);
    Kernel(device, {&variant, 1}, shape).run(in, {device, Memory::buffer, shape}).wait();
  }
}

void launchFaulty(std::string_view body) {
  const std::string text =
      "kernel void faulty(global uint* in, global uint* out, uint width, uint height) { if (width "
      "> 0) " +
      std::string(body) + "; }";
  const kernels::Source source{"faulty", text};
  Device device(test::testDevice());
  const Shape shape{{8, 1}, PixelType::f32};
  const KernelVariant variant{"faulty", &source, "", {8, 1}, {1, 1}};
  Kernel(device, {&variant, 1}, shape)
      .run({device, Memory::buffer, shape}, {device, Memory::buffer, shape})
      .wait();
}

TEST(UnderOclgrind, DISABLED_RacyKernel) { launchFaulty("out[0] = get_global_id(0)"); }
TEST(UnderOclgrind, DISABLED_OverrunningKernel) { launchFaulty("out[get_global_id(0) + 1] = 0"); }

/// Runs one of the tests above, and gives Oclgrind's log. Its exit status does not tell of races.
std::string oclgrindOn(const std::string& test) {
  const auto log = std::filesystem::path(testing::TempDir()) / (test + std::to_string(getpid()));
  // Oclgrind deletes an image as if it were a buffer, for which AddressSanitizer would end it.
  const char* inherited = std::getenv("ASAN_OPTIONS");
  const std::string sanitizer = inherited == nullptr ? "" : inherited;
  std::vector<std::string> words{"env",
                                 "ASAN_OPTIONS=new_delete_type_mismatch=0:" + sanitizer,
                                 "CLFERRY_TEST_DEVICE=0",
                                 "oclgrind",
                                 "--data-races",
                                 "--check-api",
                                 "--log",
                                 log,
                                 std::filesystem::read_symlink("/proc/self/exe"),
                                 "--gtest_also_run_disabled_tests",
                                 "--gtest_filter=UnderOclgrind.DISABLED_" + test};
  std::vector<char*> arguments(words.size() + 1);
  std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
  pid_t child = 0;
  int status = -1;
  if (posix_spawnp(&child, "env", nullptr, nullptr, arguments.data(), environ) == 0)
    waitpid(child, &status, 0);
  EXPECT_EQ(status, 0);
  EXPECT_TRUE(exists(log)) << "Oclgrind ran no kernel";
  std::ostringstream text;
  text << std::ifstream(log).rdbuf();
  remove(log);
  return text.str();
}

TEST(Oclgrind, FindsNoFaultInTheTunedKernels) { EXPECT_EQ(oclgrindOn("TunedKernels"), ""); }
TEST(Oclgrind, FindsNoFaultInTheSwapsOfAVolume) { EXPECT_EQ(oclgrindOn("Swaps"), ""); }
TEST(Oclgrind, FindsNoFaultInTheSimpleKernels) { EXPECT_EQ(oclgrindOn("SimpleKernels"), ""); }
TEST(Oclgrind, FindsNoMisalignedReadAtAnOffset) {
  EXPECT_EQ(oclgrindOn("AFirstUseAtAnOffset"), "");
}

TEST(Oclgrind, FindsARaceAndAnOverrun) {
  EXPECT_THAT(oclgrindOn("RacyKernel"), testing::HasSubstr("data race"));
  EXPECT_THAT(oclgrindOn("OverrunningKernel"), testing::HasSubstr("Invalid write"));
}

}  // namespace
}  // namespace clferry
