#pragma once

#include "core/benchmarks/parts/declare.hpp"
#include "core/engine/opencl/kernel.hpp"
#include "kernels/sources.hpp"

namespace clferry {

/// One work-item for each pixel of a frame or a volume, in `group` or the largest part of it that
/// fits.
std::vector<KernelVariant> pixelPerItem(const kernels::Source& source, Size size,
                                        const std::string& options = {}, Extent group = {16, 16});

/// A kernel for the set-up's workload, with a work-item for each pixel of the frame. Its arguments
/// are the inputs, the results, the width and the height. It gets the defines of kernels/values.h.
Kernel calculatingKernel(const Setup& setup, const kernels::Source& source,
                         const std::string& options = {});

/// One kernel, from inputs that are on the device to results that stay there.
class KernelRoute : public Route {
 public:
  using MakeKernel = Kernel (*)(const Setup&);

  KernelRoute(const Setup& setup, MakeKernel make)
      : KernelRoute(setup, make(setup), {setup.device, setup.memory, setup.shape()}) {}
  KernelRoute(const Setup& setup, Kernel kernel, DeviceFrame in);

  void load(const Frame& frame) override;

  void step(Step& step) override {
    step.await(kernel_.run(frames_));
    for (std::size_t i = inputs_; i < frames_.size(); ++i)
      step.deliver({.place = frames_[i], .result = i - inputs_});
  }

  [[nodiscard]] Variant variant() const override { return {describe(kernel_.variant())}; }

 private:
  Setup setup_;
  Kernel kernel_;
  std::vector<DeviceFrame> frames_;  ///< The inputs, then the results.
  std::size_t inputs_ = 1;
};

Benchmark kernelBenchmark(const Workload& workload, const BenchmarkInfo& info,
                          KernelRoute::MakeKernel make);

}  // namespace clferry
