#include "core/benchmarks/parts/kernel_route.hpp"

namespace clferry {

std::vector<KernelVariant> pixelPerItem(const kernels::Source& source, Size size,
                                        const std::string& options, Extent group) {
  std::vector<KernelVariant> variants;
  for (const Extent each : groupsFrom(group)) {
    variants.push_back({"a pixel an item", &source, options, each, groupsOver(size, each)});
  }
  return variants;
}

Benchmark kernelBenchmark(const BenchmarkInfo& info, KernelRoute::MakeKernel make) {
  Benchmark made = benchmark<KernelRoute>(info, make, info.work);
  if (info.memory == Memory::image) made.tolerance = Tolerance::floatImage;
  return made;
}

}  // namespace clferry
