#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "core/benchmarks/frame_reader.hpp"
#include "core/benchmarks/tuned_variants.hpp"
#include "core/engine/pattern.hpp"
#include "tests/support/on_device.hpp"

namespace clferry {
namespace {

/// The test device, claiming to be of this type, so that both forms of a kernel run on it.
Device& deviceAs(DeviceType type) {
  static std::map<DeviceType, Device> devices;
  DeviceInfo info = test::testDevice();
  if (info.type == DeviceType::cpu) info.type = type;
  return devices.try_emplace(type, info).first->second;
}

Device& anyDevice() { return deviceAs(*rc::gen::element(DeviceType::cpu, DeviceType::gpu)); }

Shape anyShape() {
  const auto side = rc::gen::resize(
      100, rc::gen::oneOf(rc::gen::inRange(1U, 400U), rc::gen::element(1U, 16U, 64U, 256U, 320U)));
  return {{*side, *side}, *rc::gen::elementOf(allOf<PixelType>())};
}

/// Runs a kernel into a buffer that has rows of canaries after the result.
bool givesExactly(Device& device, std::span<const KernelVariant> variants, const Frame& frame,
                  const Frame& expected) {
  Shape longer = expected.shape();
  longer.size.height += 300;
  std::vector bytes(longer.bytes(), poisonByte);
  const DeviceFrame in(device, Memory::buffer, frame.shape());
  const DeviceFrame out(device, Memory::buffer, longer);
  in.write(rowsOf(frame)).wait();
  out.write(rowsOf(std::span(bytes), longer)).wait();
  Kernel(device, variants, frame.shape()).run(in, out).wait();
  out.read(rowsOf(std::span(bytes), longer)).wait();
  const auto canaries = std::span(bytes).subspan(expected.bytes().size());
  return std::ranges::equal(std::span(bytes).first(expected.bytes().size()), expected.bytes()) &&
         std::ranges::count(canaries, poisonByte) == std::ssize(canaries);
}

RC_GTEST_PROP(TunedKernels, BothFormsOfTheTransposeAreExactAndStayInBounds, ()) {
  Device& device = anyDevice();
  const Frame frame = test::noise(anyShape());
  RC_ASSERT(givesExactly(device, tunedTransposeVariants(frame.shape(), device.info()), frame,
                         test::transposeOf(frame)));
}

RC_GTEST_PROP(TunedKernels, BothFormsOfTheCopyAreExactAndStayInBounds, ()) {
  Device& device = anyDevice();
  const Frame frame = test::noise(anyShape());
  RC_ASSERT(givesExactly(device, tunedCopyVariants(frame.shape(), device.info()), frame, frame));
}

/// What the first use adds up on the device.
std::uint32_t sumOnDevice(Device& device, Memory memory, const Frame& frame) {
  ThreadPool threads(1);
  FrameReader reader({device, threads, memory, {frame.shape()}});
  const DeviceFrame target(device, memory, frame.shape());
  target.write(rowsOf(frame)).wait();
  Step::time(
      [&](Step& step) {
        reader.firstUse(step, target);
        step.deliver({target});
      },
      {});
  std::vector<std::byte> sums(reader.sums().shape().bytes());
  const Rows rows = rowsOf(std::span(sums), reader.sums().shape());
  reader.sums().read(rows).wait();
  return readOnHost(rows, threads);
}

RC_GTEST_PROP(FirstUse, ReadsEveryByteOfABufferOnceOnTheDeviceAndOnTheHost, ()) {
  const Frame frame = test::noise(anyShape());
  std::uint32_t sum = 0;
  for (std::size_t i = 0; i < frame.bytes().size(); ++i) {
    sum += std::to_integer<std::uint32_t>(frame.bytes()[i]) << (i % 4 * 8);
  }
  ThreadPool threads(2);
  RC_ASSERT(readOnHost(rowsOf(frame), threads) == sum);
  RC_ASSERT(sumOnDevice(anyDevice(), Memory::buffer, frame) == sum);
}

TEST(FirstUse, ReadsEveryPixelOfAnImageOnce) {
  ThreadPool threads(1);
  const Frame frame = makePattern({{4133, 19}, PixelType::rgba32f}, threads);
  for (const DeviceType type : {DeviceType::cpu, DeviceType::gpu}) {
    EXPECT_EQ(sumOnDevice(deviceAs(type), Memory::image, frame),
              readOnHost(rowsOf(frame), threads));
  }
}

}  // namespace
}  // namespace clferry
