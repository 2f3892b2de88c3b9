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

}  // namespace clferry
