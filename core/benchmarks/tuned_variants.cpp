#include "core/benchmarks/tuned_variants.hpp"

#include <fmt/core.h>

#include "kernels/sources.hpp"

namespace clferry {
namespace {

constexpr Extent gpuGroup{256, 1};

KernelVariant cpuTranspose(Shape shape) {
  const std::size_t side = std::max<std::size_t>(32, 256 / bytesPerPixel(shape.pixel));
  return {fmt::format("CPU form, {0}×{0} tiles", side), &kernels::transpose_cpu,
          fmt::format("-DTILE_WIDTH={0} -DTILE_HEIGHT={0}", side), Extent{1, 1},
          groupsOver(shape.size, {side, side})};
}

KernelVariant gpuTranspose(Shape shape, Extent group, Bytes localMemory) {
  const std::size_t pixel = bytesPerPixel(shape.pixel);
  const std::size_t vector = 16 / pixel;
  const std::size_t sector = 32 / pixel;
  const bool ragged = shape.rowBytes() % 16 != 0 || shape.transposed().rowBytes() % 16 != 0;
  std::size_t width = 128;
  std::size_t height = 128;
  // The size of `tile` in the kernel.
  const auto tileBytes = [&] {
    const std::size_t rows = height + (ragged ? sector : 0);
    return 16 * (rows * (width / vector + (ragged && vector > 1 ? 1 : 0)) + rows / vector);
  };
  // Four 16-byte reads an item keep the memory busy without running out of registers.
  while ((width * height * pixel > 64 * group[0] || tileBytes() > localMemory) && width > sector) {
    (height >= width ? height : width) /= 2;
  }
  const Extent tiles = groupsOver(shape.size, {width, height});
  return {fmt::format("GPU form, {}×{} {}tiles", width, height, ragged ? "skewed " : ""),
          &kernels::transpose_gpu,
          fmt::format("-DGROUP_SIZE={} -DTILE_WIDTH={} -DTILE_HEIGHT={} -DRAGGED={:d}", group[0],
                      width, height, ragged),
          group,
          {tiles[1], tiles[0]},
          tileBytes()};
}

}  // namespace

std::vector<KernelVariant> tunedCopyVariants(Shape shape, const DeviceInfo& device) {
  if (device.type == DeviceType::cpu) {
    constexpr std::size_t chunk = std::size_t{17} * 4096;
    return {{"CPU form", &kernels::copy_cpu, fmt::format("-DCHUNK_BYTES={}", chunk), Extent{1, 1},
             Extent{divideUp(shape.bytes(), chunk), 1}}};
  }
  std::vector<KernelVariant> variants;
  for (const Extent group : groupsFrom(gpuGroup)) {
    variants.push_back(
        {"GPU form", &kernels::copy_gpu, "", group, {divideUp(shape.bytes(), 16 * group[0]), 1}});
  }
  return variants;
}

std::vector<KernelVariant> tunedTransposeVariants(Shape shape, const DeviceInfo& device) {
  if (device.type == DeviceType::cpu) return {cpuTranspose(shape)};
  std::vector<KernelVariant> variants;
  for (const Extent group : groupsFrom(gpuGroup)) {
    variants.push_back(gpuTranspose(shape, group, device.localMemory));
  }
  return variants;
}

}  // namespace clferry
