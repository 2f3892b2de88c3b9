#include "core/benchmarks/parts/frame_reader.hpp"

#include <atomic>
#include <cstring>

#include <fmt/format.h>

#include "kernels/sources.hpp"

namespace clferry {
namespace {

std::vector<KernelVariant> variantsFor(const Setup& setup) {
  const bool cpu = setup.device.info().type == DeviceType::cpu;
  const std::size_t count = cpu ? 4096 : 16;
  const Shape shape = setup.shape();
  std::vector<KernelVariant> variants;
  if (setup.memory == Memory::image) {
    for (const Extent group : groupsFrom(cpu ? Extent{1, 1} : Extent{32, 8})) {
      variants.push_back({"image", &kernels::read_image, fmt::format("-DCOUNT={}", count), group,
                          groupsOver(shape.size, {group[0] * count, group[1]}), 0, shape.size});
    }
    return variants;
  }
  for (const Extent group : groupsFrom({cpu ? 1U : 256U, 1})) {
    variants.push_back({"buffer",
                        &kernels::read_buffer,
                        fmt::format("-DGROUP={} -DCOUNT={}", group[0], count),
                        group,
                        {divideUp(shape.bytes(), 16 * count * group[0]), 1}});
  }
  return variants;
}

std::uint32_t sumOfWords(std::span<const std::byte> bytes) {
  const auto word = [bytes](std::size_t at, std::size_t length) {
    std::uint32_t value = 0;
    std::memcpy(&value, &bytes[at], length);
    return value;
  };
  const std::size_t words = bytes.size() / 4;
  std::uint32_t sum = bytes.size() % 4 == 0 ? 0 : word(words * 4, bytes.size() % 4);
  for (std::size_t i = 0; i < words; ++i) sum += word(i * 4, 4);
  return sum;
}

/// Four bytes for each work-item.
Shape sumsFor(const Kernel& kernel) {
  const Extent items = kernel.items();
  return {{static_cast<std::uint32_t>(items[0]), static_cast<std::uint32_t>(items[1]),
           kernel.variant().planes.value_or(Size()).depth},
          PixelType::f32};
}

}  // namespace

FrameReader::FrameReader(const Setup& setup)
    : kernel_(setup.device, variantsFor(setup), setup.shape(), setup.memory),
      sums_(setup.device, Memory::buffer, sumsFor(kernel_)) {
  // Allocation is lazy, and this one is no part of any route.
  const std::vector<std::byte> zeroes(sums_.shape().bytes());
  sums_.write(rowsOf(std::span(zeroes), sums_.shape())).wait();
}

void FrameReader::firstUse(Step& step, const DeviceFrame& frame) {
  step.firstUse([&] { kernel_.run(frame, sums_).wait(); }, [&] { kernel_.touch(frame, sums_); });
}

std::uint32_t readOnHost(ConstRows rows, ThreadPool& threads) {
  logOtherWork("C++ loop", "every core of the host reads the frame");
  std::atomic<std::uint32_t> total = 0;
  if (rows.padded()) {
    constexpr std::size_t together = 64;
    threads.forEach(divideUp(rows.count, together), [&](std::size_t index) {
      const ConstRows part = rows.part(index * together, together);
      for (std::size_t y = 0; y < part.count; ++y) total += sumOfWords(part.row(y));
    });
  } else {
    threads.forEachPiece(rows.bytes().size(), [&](std::size_t offset, std::size_t size) {
      total += sumOfWords(rows.bytes().subspan(offset, size));
    });
  }
  return total;
}

}  // namespace clferry
