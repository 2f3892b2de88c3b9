// Rotation and scaling with bilinear interpolation: by hand on a buffer, or by an image's sampler.

#include <fmt/format.h>

#include "core/benchmarks/parts/kernel_route.hpp"
#include "core/benchmarks/parts/sample_variants.hpp"
#include "core/benchmarks/workloads/filters.hpp"
#include "kernels/sources.hpp"

namespace clferry {
namespace {

Kernel warpKernel(const Setup& setup) {
  const auto& source =
      setup.memory == Memory::image ? kernels::sample_image : kernels::sample_buffer;
  return {setup.device, sampleVariants(source, setup.shape()), setup.shape(), setup.memory};
}

DeviceFrame filterableImage(const Setup& setup) {
  const auto format = imageFormatFor(setup.shape().pixel, ImageAccess::floats);
  if (!format) throw Unsupported("OpenCL cannot filter an image of 32-bit integers");
  if (std::ranges::count(setup.device.info().imageFormats, describe(*format)) == 0) {
    throw Unsupported(fmt::format("the device has no {} image to filter", describe(*format)));
  }
  return {setup.device, Memory::image, setup.shape(), CL_MEM_READ_WRITE, {}, format};
}

class Sampler final : public KernelRoute {
 public:
  explicit Sampler(const Setup& setup)
      : KernelRoute(setup, warpKernel(setup), filterableImage(setup)) {}
};

}  // namespace

void addSample(Benchmarks& list) {
  list.push_back(
      kernelBenchmark(workloads::sample(),
                      {.key = "sample/buffer",
                       .label = "Buffer: by hand",
                       .sentence = "Turn and enlarge a buffer, interpolating in the kernel"},
                      warpKernel));
  list.push_back(benchmark<Sampler>(workloads::sample(),
                                    {.key = "sample/image",
                                     .label = "Image: by the sampler",
                                     .sentence = "Turn and enlarge an image with CLK_FILTER_LINEAR",
                                     .memory = Memory::image,
                                     .bufferTwin = "sample/buffer"}));
  list.back().tolerance = Tolerance::sampler;
}

}  // namespace clferry
