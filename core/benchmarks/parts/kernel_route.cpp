#include "core/benchmarks/parts/kernel_route.hpp"

#include "core/benchmarks/parts/value_options.hpp"

namespace clferry {

std::vector<KernelVariant> pixelPerItem(const kernels::Source& source, Size size,
                                        const std::string& options, Extent group) {
  std::vector<KernelVariant> variants;
  for (const Extent each : groupsFrom(group)) {
    variants.push_back({"a pixel an item", &source, options, each, groupsOver(size, each)});
    if (size.isVolume()) variants.back().planes = size;
  }
  return variants;
}

Kernel calculatingKernel(const Setup& setup, const kernels::Source& source,
                         const std::string& options) {
  const Shape shape = setup.shape();
  const Frame tiny({{1, 1}, shape.pixel},
                   [](auto bytes) { std::ranges::fill(bytes, std::byte{}); });
  const std::size_t arguments =
      setup.workload.inputsFor(tiny, setup.withShape(tiny.shape()).settings).size() +
      setup.workload.results(setup.settings).size();
  return {
      setup.device,   pixelPerItem(source, shape.size, valueOptions(shape.pixel) + " " + options),
      shape,          setup.memory,
      Memory::buffer, arguments};
}

KernelRoute::KernelRoute(const Setup& setup, Kernel kernel, DeviceFrame in)
    : setup_(setup), kernel_(std::move(kernel)), frames_{std::move(in)} {
  // A calculated result goes to a buffer, so that the kinds of memory differ only in their reads.
  for (const ExpectedResult& result : setup.workload.results(setup.settings))
    frames_.emplace_back(setup.device, result.calculated ? Memory::buffer : setup.memory,
                         result.shape);
}

void KernelRoute::load(const Frame& frame) {
  const std::vector inputs = setup_.workload.inputsFor(frame, setup_.settings);
  for (; inputs_ < inputs.size(); ++inputs_) {
    frames_.emplace(frames_.begin() + static_cast<std::ptrdiff_t>(inputs_), setup_.device,
                    Memory::buffer, inputs[inputs_].shape());
  }
  for (std::size_t i = 0; i < inputs_; ++i) frames_[i].write(rowsOf(inputs[i])).wait();
}

Benchmark kernelBenchmark(const Workload& workload, const BenchmarkInfo& info,
                          KernelRoute::MakeKernel make) {
  Benchmark made = benchmark<KernelRoute>(workload, info, make);
  if (info.memory == Memory::image) made.tolerance = Tolerance::floatImage;
  return made;
}

}  // namespace clferry
