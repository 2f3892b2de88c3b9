#pragma once

#include "core/engine/benchmark.hpp"
#include "core/engine/kernel.hpp"

namespace clferry {

/// The forms of a kernel for one frame on one device, best first.
using Variants = std::vector<KernelVariant> (*)(Shape, const DeviceInfo&);

template <const kernels::Source& source>
std::vector<KernelVariant> pixelPerItem(Shape shape, const DeviceInfo&) {
  std::vector<KernelVariant> variants;
  for (const Extent group : groupsFrom({16, 16})) {
    variants.push_back({"a pixel an item", &source, "", group, groupsOver(shape.size, group)});
  }
  return variants;
}

/// One kernel, from a frame that is on the device to a result that stays there.
class KernelRoute final : public Route {
 public:
  KernelRoute(const Setup& setup, Variants variants, Work work)
      : kernel_(setup.device, variants(setup.shape(), setup.device.info()), setup.shape(),
                setup.memory, setup.memory),
        in_(setup.device, setup.memory, setup.shape()),
        out_(setup.device, setup.memory, resultShape(work, setup.shape())) {}

  void load(const Frame& frame) override { in_.write(rowsOf(frame)).wait(); }

  void step(Step& step) override {
    step.await(kernel_.run(in_, out_));
    step.deliver({out_});
  }

  [[nodiscard]] std::string variant() const override { return describe(kernel_.variant()); }

 private:
  Kernel kernel_;
  DeviceFrame in_;
  DeviceFrame out_;
};

inline Benchmark kernelBenchmark(const BenchmarkInfo& info, Variants variants) {
  Benchmark made = benchmark<KernelRoute>(info, variants, info.work);
  if (info.memory == Memory::image) made.tolerance = Tolerance::floatImage;
  return made;
}

}  // namespace clferry
