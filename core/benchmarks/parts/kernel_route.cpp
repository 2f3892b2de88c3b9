#include "core/benchmarks/parts/kernel_route.hpp"

#include "core/engine/tuning/tuner.hpp"

namespace clferry {

std::vector<KernelVariant> pixelPerItem(const kernels::Source& source, Size size,
                                        const std::string& options, Extent group) {
  std::vector<KernelVariant> variants;
  for (const Extent each : groupsFrom(group)) {
    variants.push_back({"a pixel an item", &source, options, each, groupsOver(size, each)});
  }
  return variants;
}

Kernel tunedKernel(const Setup& setup, std::span<const KernelVariant> variants, Work work) {
  if (setup.tuner != nullptr) {
    const Expectation expected{work, Tolerance::exact, setup.settings};
    if (const auto best = setup.tuner->best(setup.device, variants, expected)) return *best;
  }
  return {setup.device, variants, setup.shape()};
}

Benchmark kernelBenchmark(const BenchmarkInfo& info, KernelRoute::MakeKernel make) {
  Benchmark made = benchmark<KernelRoute>(info, make, info.work);
  if (info.memory == Memory::image) made.tolerance = Tolerance::floatImage;
  return made;
}

}  // namespace clferry
