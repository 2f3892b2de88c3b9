#pragma once

#include "core/engine/benchmark.hpp"
#include "core/engine/opencl/kernel.hpp"

namespace clferry {

/// One work-item for each pixel of a `size`, in `group` or the largest part of it that fits.
std::vector<KernelVariant> pixelPerItem(const kernels::Source& source, Size size,
                                        const std::string& options = {}, Extent group = {16, 16});

/// One kernel, from a frame that is on the device to a result that stays there.
class KernelRoute : public Route {
 public:
  using MakeKernel = Kernel (*)(const Setup&);

  KernelRoute(const Setup& setup, MakeKernel make, Work work)
      : KernelRoute(setup, make(setup), work, {setup.device, setup.memory, setup.shape()}) {}
  /// A calculated result goes to a buffer, so that the kinds of memory differ only in their reads.
  KernelRoute(const Setup& setup, Kernel kernel, Work work, DeviceFrame in)
      : kernel_(std::move(kernel)),
        in_(std::move(in)),
        out_(setup.device, calculates(work) ? Memory::buffer : setup.memory,
             resultShape(work, setup.settings)) {}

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

Benchmark kernelBenchmark(const BenchmarkInfo& info, KernelRoute::MakeKernel make);

}  // namespace clferry
