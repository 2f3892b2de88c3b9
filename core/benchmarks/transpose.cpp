// The transpose, from the simplest loop to the fastest kernel.

#include <fmt/format.h>

#include "core/benchmarks/parts/host_route.hpp"
#include "core/benchmarks/parts/kernel_route.hpp"
#include "core/benchmarks/parts/transpose_variants.hpp"
#include "core/benchmarks/parts/tuned_kernels.hpp"

namespace clferry {
namespace {

struct TransposeLoop {
  template <class Pixel>
  static void run(std::span<const Pixel> in, std::span<Pixel> out, const Settings& settings) {
    const Size size = settings.shape.size;
    const Axes axes = settings[setting::axes];
    const Size result = size.transposed(axes);
    // How far in the result a step along each of the frame's axes goes.
    const auto [right, down, back] =
        swapped<std::size_t>({1, result.width, result.slice().pixels()}, axes);
    for (std::size_t row = 0; row < size.rows(); ++row) {
      const std::size_t start = row % size.height * down + row / size.height * back;
      for (std::size_t x = 0; x < size.width; ++x)
        out[start + x * right] = in[row * size.width + x];
    }
  }
};

Kernel plainTranspose(const Setup& setup) {
  return {setup.device, plainTransposeVariants(setup.shape(), setup.settings[setting::axes]),
          setup.shape()};
}

Kernel tiledTranspose(const Setup& setup) {
  return {setup.device, tiledTransposeVariants(setup.shape(), setup.settings[setting::axes]),
          setup.shape()};
}

}  // namespace

void addTranspose(Benchmarks& list) {
  const std::size_t first = list.size();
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
                      imageTranspose));
  list.push_back(
      kernelBenchmark(workloads::transpose(),
                      {.key = "transpose/tuned",
                       .label = "Tuned transpose",
                       .sentence = "Transpose a buffer with the fastest kernel for this device",
                       .technique = Technique::tuned},
                      tunedTranspose));
  list.back().pictured = true;
  for (Benchmark& each : std::span(list).subspan(first)) each.info.takes = {setting::axes};
}

}  // namespace clferry
