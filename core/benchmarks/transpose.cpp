// The transpose on the device, from the simplest kernel to the fastest.

#include <fmt/core.h>

#include "core/benchmarks/kernel_route.hpp"
#include "core/benchmarks/tuned_variants.hpp"
#include "kernels/sources.hpp"

namespace clferry {
namespace {

std::vector<KernelVariant> tiled(Shape shape, const DeviceInfo&) {
  std::vector<KernelVariant> variants;
  for (std::size_t tile = 32; tile > 0; tile /= 2) {
    const Extent group{tile, divideUp(tile, 4)};
    variants.push_back({fmt::format("{0}×{0} local tile", tile), &kernels::transpose_tiled,
                        fmt::format("-DTILE={} -DROWS={}", tile, group[1]), group,
                        groupsOver(shape.size, {tile, tile}),
                        tile * (tile + 1) * bytesPerPixel(shape.pixel)});
  }
  return variants;
}

}  // namespace

void addTranspose(Benchmarks& list) {
  list.push_back(
      kernelBenchmark({.key = "transpose/naive",
                       .label = "Naive transpose",
                       .sentence = "Transpose a buffer with one pixel for each work-item",
                       .work = Work::transpose},
                      pixelPerItem<kernels::transpose_naive>));
  list.push_back(kernelBenchmark({.key = "transpose/tiled",
                                  .label = "Tiled transpose",
                                  .sentence = "Transpose a buffer through tiles in local memory",
                                  .work = Work::transpose},
                                 tiled));
  list.push_back(
      kernelBenchmark({.key = "transpose/image",
                       .label = "Image transpose",
                       .sentence = "Transpose one image into another, a pixel for each work-item",
                       .work = Work::transpose,
                       .memory = Memory::image},
                      pixelPerItem<kernels::transpose_image>));
  list.push_back(
      kernelBenchmark({.key = "transpose/tuned",
                       .label = "Tuned transpose",
                       .sentence = "Transpose a buffer with a kernel made for this kind of device",
                       .work = Work::transpose},
                      tunedTransposeVariants));
}

}  // namespace clferry
