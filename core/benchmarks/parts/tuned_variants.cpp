#include "core/benchmarks/parts/tuned_variants.hpp"

#include <algorithm>
#include <bit>

#include <fmt/format.h>

#include "kernels/sources.hpp"

namespace clferry {
namespace {

/// `cached` chooses ordinary stores, which leave a small frame in the cache.
KernelVariant cpuCopy(Shape shape, int places, bool cached = false) {
  constexpr std::size_t chunk = std::size_t{17} * 4096;
  return {fmt::format("CPU form, {} places at once{}", places, cached ? ", cached stores" : ""),
          &kernels::copy_cpu,
          fmt::format("-DCHUNK_BYTES={} -DPLACES={}{}", chunk, places, cached ? " -DCACHED" : ""),
          Extent{1, 1}, Extent{divideUp(shape.bytes(), chunk), 1}};
}

KernelVariant cpuTranspose(Shape shape, Extent tile) {
  return {fmt::format("CPU form, {}×{} tiles", tile[0], tile[1]), &kernels::transpose_cpu,
          fmt::format("-DTILE_WIDTH={} -DTILE_HEIGHT={}", tile[0], tile[1]), Extent{1, 1},
          groupsOver(shape.size, tile)};
}

struct GpuTransposePlan {
  std::size_t group;
  std::size_t reads;  ///< Of 16 bytes, by each work-item.
  bool tall = false;  ///< Which way a tile lies when it cannot be square.
};

KernelVariant gpuTranspose(Shape shape, const DeviceInfo& device, GpuTransposePlan plan) {
  const std::size_t group = groupWithin(plan.group, device);
  const std::size_t pixel = bytesPerPixel(shape.pixel);
  const std::size_t vector = 16 / pixel;
  const std::size_t sector = 32 / pixel;
  const bool ragged = shape.rowBytes() % 16 != 0 || shape.transposed().rowBytes() % 16 != 0;
  std::size_t width = 128;
  std::size_t height = 128;
  // The size of `tile` in the kernel.
  const auto rows = [&] { return height + (ragged ? sector : 0); };
  const auto vectors = [&] { return rows() * (width / vector + (ragged && vector > 1 ? 1 : 0)); };
  const auto tileBytes = [&] { return 16 * (vectors() + rows() / vector); };
  // The kernel keeps up to eight reads an item in registers, and is slow with more.
  const auto tooLarge = [&] {
    return width * height > plan.reads * group * vector || vectors() > 8 * group ||
           tileBytes() > device.localMemory;
  };
  while (tooLarge() && std::max(width, height) > sector) {
    (height > width || (height == width && !plan.tall) ? height : width) /= 2;
  }
  const Extent tiles = groupsOver(shape.size, {width, height});
  return {fmt::format("GPU form, {}×{} {}tiles", width, height, ragged ? "skewed " : ""),
          &kernels::transpose_gpu,
          fmt::format("-DGROUP_SIZE={} -DTILE_WIDTH={} -DTILE_HEIGHT={} -DRAGGED={:d}", group,
                      width, height, ragged),
          {group, 1},
          {tiles[1], tiles[0]},
          tileBytes()};
}

}  // namespace

std::size_t groupWithin(std::size_t wanted, const DeviceInfo& device) {
  const std::size_t limit = std::min({wanted, device.maxWorkGroup, device.maxWorkItems[0]});
  return std::bit_floor(std::max<std::size_t>(limit, 1));
}

void addDistinct(std::vector<KernelVariant>& variants, KernelVariant variant) {
  const auto same = [&](const KernelVariant& other) {
    return describe(other) == describe(variant);
  };
  if (std::ranges::none_of(variants, same)) variants.push_back(std::move(variant));
}

std::vector<KernelVariant> tunedCopyVariants(Shape shape, const DeviceInfo& device) {
  if (device.type == DeviceType::cpu) {
    return {cpuCopy(shape, 4), cpuCopy(shape, 2), cpuCopy(shape, 2, /*cached=*/true)};
  }
  std::vector<KernelVariant> variants;
  for (const std::size_t wanted : {256U, 128U, 512U, 64U}) {
    const std::size_t group = groupWithin(wanted, device);
    addDistinct(variants, {"GPU form", &kernels::copy_gpu, "", Extent{group, 1},
                           Extent{divideUp(shape.bytes(), 16 * group), 1}});
  }
  return variants;
}

std::vector<KernelVariant> tunedTransposeVariants(Shape shape, const DeviceInfo& device) {
  if (device.type == DeviceType::cpu) {
    // A large tile, of up to 64 KiB, makes long runs in memory, which suits AMD's processors. A low
    // or small one stays in the first-level cache, which suits Intel's.
    const std::size_t pixel = bytesPerPixel(shape.pixel);
    const std::size_t side = pixel == 1 ? 256 : (pixel <= 4 ? 128 : 64);
    return {cpuTranspose(shape, {side, side}), cpuTranspose(shape, {side, side / 4}),
            cpuTranspose(shape, {side / 2, side / 2}), cpuTranspose(shape, {side / 4, side / 4})};
  }
  // Four reads an item keep the memory busy; a small frame needs smaller tiles to fill the device.
  constexpr std::array<GpuTransposePlan, 9> plans{{{256, 4},
                                                   {256, 8},
                                                   {256, 2},
                                                   {256, 2, true},
                                                   {128, 4},
                                                   {128, 2},
                                                   {512, 2},
                                                   {512, 4},
                                                   {64, 4}}};
  std::vector<KernelVariant> variants;
  for (const GpuTransposePlan plan : plans)
    addDistinct(variants, gpuTranspose(shape, device, plan));
  return variants;
}

}  // namespace clferry
