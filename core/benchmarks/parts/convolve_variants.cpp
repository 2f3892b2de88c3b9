#include "core/benchmarks/parts/convolve_variants.hpp"

#include <fmt/format.h>

#include "core/benchmarks/parts/tuned_variants.hpp"
#include "kernels/sources.hpp"

namespace clferry {
namespace {

/// The size of REAL in kernels/values.h.
std::size_t bytesPerReal(PixelType pixel) { return pixel == PixelType::f64 ? 8 : 4; }

/// `rowBytes` is the size of a tile's row once it is converted to REAL.
KernelVariant cpuConvolve(Shape shape, std::size_t rowBytes, std::size_t band) {
  const std::size_t width = rowBytes / bytesPerReal(shape.pixel) / channelCount(shape.pixel);
  constexpr std::size_t height = 64;
  const std::size_t skew = shape.rowBytes() % 64 == 0 ? 0 : 64 / bytesPerPixel(shape.pixel) - 1;
  return {fmt::format("CPU form, {}×{} tiles in bands of {} rows", width, height, band),
          &kernels::convolve_cpu,
          fmt::format("-DTILE_WIDTH={} -DTILE_HEIGHT={} -DBAND={}", width, height, band),
          Extent{1, 1},
          Extent{divideUp(shape.size.width + skew, width), divideUp(shape.size.height, height)}};
}

struct GpuConvolvePlan {
  std::size_t group;
  std::size_t span;  ///< The channels that a tile reads across, margins included.
  std::size_t rows;
};

KernelVariant gpuConvolve(Shape shape, const DeviceInfo& device, std::size_t radius,
                          GpuConvolvePlan plan) {
  const std::size_t group = groupWithin(plan.group, device);
  const std::size_t channels = channelCount(shape.pixel);
  const std::size_t length = shape.size.width * channels;
  const std::size_t skew = length % 4 == 0 ? 0 : 8;
  const std::size_t margins = 2 * divideUp(radius * channels, 4) * 4 + skew;
  // The margins are read but not written, so they may take at most half of the work.
  while (plan.span < 2 * margins) plan.span *= 2;
  const std::size_t run = plan.span - margins;
  // The size of `tile` in the kernel.
  const auto tileBytes = [&] { return plan.rows * (plan.span + skew) * bytesPerReal(shape.pixel); };
  while (tileBytes() > device.localMemory && plan.rows > 1) plan.rows /= 2;
  return {
      fmt::format("GPU form, {}×{} {}tiles", run / channels, plan.rows, skew > 0 ? "skewed " : ""),
      &kernels::convolve_gpu,
      fmt::format("-DGROUP_SIZE={} -DRUN={} -DROWS={} -DSKEW={}", group, run, plan.rows, skew),
      {group, 1},
      {divideUp(length + skew, run), divideUp(shape.size.height, plan.rows)},
      tileBytes()};
}

/// For kernels/convolve_narrow.cl. Tall strips repeat less work, and low ones fill the device.
std::vector<KernelVariant> narrowConvolves(Shape shape, const DeviceInfo& device,
                                           std::size_t radius) {
  const bool narrow = bytesPerPixel(shape.pixel) <= 2 && shape.pixel != PixelType::f16;
  constexpr std::size_t run = 8;
  if (!narrow || radius == 0 || radius > 4 || shape.size.width % run != 0) return {};
  const std::size_t group = groupWithin(128, device);
  const std::size_t taps = 2 * radius + 1;
  std::vector<KernelVariant> variants;
  for (const std::size_t rows : {64U, 128U, 36U}) {
    const std::size_t turns = rows / taps;
    variants.push_back({fmt::format("GPU form, {}×{} strips", run, turns * taps),
                        &kernels::convolve_narrow,
                        fmt::format("-DRUN={} -DTURNS={}", run, turns),
                        {group, 1},
                        groupsOver(shape.size, {group * run, turns * taps})});
  }
  return variants;
}

}  // namespace

std::vector<KernelVariant> tunedConvolveVariants(Shape shape, const DeviceInfo& device,
                                                 std::uint32_t radius) {
  if (isPacked(shape.pixel)) return {};  // Both forms take whole pixels in each vector.
  if (device.type == DeviceType::cpu) {
    // A band also reads `radius` rows above and below it, so a wide filter needs a deep one.
    const std::size_t band = radius <= 8 ? 4 : 16;
    return {cpuConvolve(shape, 4096, band), cpuConvolve(shape, 2048, 2 * band),
            cpuConvolve(shape, 8192, band)};
  }
  // One column for each work-item is best, unless the margins are wide.
  constexpr std::array<GpuConvolvePlan, 9> plans{{{256, 256, 16},
                                                  {256, 256, 8},
                                                  {256, 256, 32},
                                                  {128, 128, 16},
                                                  {128, 128, 32},
                                                  {128, 128, 8},
                                                  {256, 512, 16},
                                                  {256, 1024, 8},
                                                  {64, 128, 8}}};
  std::vector variants = narrowConvolves(shape, device, radius);
  for (const GpuConvolvePlan plan : plans) {
    addDistinct(variants, gpuConvolve(shape, device, radius, plan));
  }
  return variants;
}

}  // namespace clferry
