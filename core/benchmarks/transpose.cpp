// The transpose, from the simplest loop to the fastest kernel.

#include <fmt/format.h>

#include "core/benchmarks/parts/host_route.hpp"
#include "core/benchmarks/parts/kernel_route.hpp"
#include "core/benchmarks/parts/tuned_kernels.hpp"
#include "kernels/sources.hpp"

namespace clferry {
namespace {

struct TransposeLoop {
  template <class Pixel>
  static void run(std::span<const Pixel> in, std::span<Pixel> out, Size size) {
    for (std::size_t y = 0; y < size.height; ++y) {
      for (std::size_t x = 0; x < size.width; ++x)
        out[x * size.height + y] = in[y * size.width + x];
    }
  }
};

Kernel plainTranspose(const Setup& setup) {
  const auto& source =
      setup.memory == Memory::image ? kernels::transpose_image : kernels::transpose_naive;
  return {setup.device, pixelPerItem(source, setup.shape().size), setup.shape(), setup.memory,
          setup.memory};
}

Kernel tiledTranspose(const Setup& setup) {
  const Shape shape = setup.shape();
  std::vector<KernelVariant> variants;
  for (std::size_t tile = 32; tile > 0; tile /= 2) {
    const Extent group{tile, divideUp(tile, 4)};
    variants.push_back({fmt::format("{0}×{0} local tile", tile), &kernels::transpose_tiled,
                        fmt::format("-DTILE={} -DROWS={}", tile, group[1]), group,
                        groupsOver(shape.size, {tile, tile}),
                        tile * (tile + 1) * bytesPerPixel(shape.pixel)});
  }
  return {setup.device, variants, shape};
}

}  // namespace

void addTranspose(Benchmarks& list) {
  list.push_back(benchmark<HostRoute<TransposeLoop>>(
      workloads::transpose(),
      {.key = "transpose/host",
       .label = "Host transpose",
       .sentence = "Transpose the frame on the host with two C++ loops, on one core",
       .path = Path::onHost,
       .memory = Memory::host}));
  list.push_back(
      kernelBenchmark(workloads::transpose(),
                      {.key = "transpose/naive",
                       .label = "Naive transpose",
                       .sentence = "Transpose a buffer with one pixel for each work-item"},
                      plainTranspose));
  list.back().pictured = true;  // One transpose cannot repay the building of a tuned kernel.
  list.push_back(kernelBenchmark(workloads::transpose(),
                                 {.key = "transpose/tiled",
                                  .label = "Tiled transpose",
                                  .sentence = "Transpose a buffer through tiles in local memory"},
                                 tiledTranspose));
  list.push_back(
      kernelBenchmark(workloads::transpose(),
                      {.key = "transpose/image",
                       .label = "Image transpose",
                       .sentence = "Transpose one image into another, a pixel for each work-item",
                       .memory = Memory::image,
                       .bufferTwin = "transpose/naive"},
                      plainTranspose));
  list.push_back(
      kernelBenchmark(workloads::transpose(),
                      {.key = "transpose/tuned",
                       .label = "Tuned transpose",
                       .sentence = "Transpose a buffer with the fastest kernel for this device",
                       .technique = Technique::tuned},
                      tunedTranspose));
}

}  // namespace clferry
