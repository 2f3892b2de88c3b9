#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "core/benchmarks/parts/frame_reader.hpp"
#include "core/benchmarks/workloads/moves.hpp"
#include "core/engine/verifying/pattern.hpp"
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

/// What the first use adds up on the device.
std::uint32_t sumOnDevice(Device& device, Memory memory, const Frame& frame) {
  ThreadPool threads(1);
  FrameReader reader({device, threads, memory, {frame.shape()}, workloads::copy()});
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
