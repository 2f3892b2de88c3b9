#pragma once

#include "core/engine/cuda/cuda_api.hpp"
#include "core/engine/opencl/kernel.hpp"
#include "core/engine/step.hpp"

namespace clferry::cuda {

/// A variant of a kernel that is built by CUDA's compiler, and has been launched once.
class Kernel {
 public:
  /// The variant's source is CUDA C, or OpenCL C that needs no more than `words` defines.
  Kernel(Device& device, const KernelVariant& variant, Shape shape, const kernels::Source& words);

  /// Starts it, and does not wait. Each argument is a buffer's address or a texture.
  void start(std::uint64_t in, std::uint64_t out) const { launch(in, out, size_); }

 private:
  void launch(std::uint64_t in, std::uint64_t out, Size size) const;

  KernelVariant variant_;
  Size size_;  ///< As the kernel is told it.
  Handle function_ = nullptr;
};

/// Gives CUDA's commands their time on the device's clock.
class Stopwatch {
 public:
  /// As Step::await, for the command that `start` starts.
  void await(Step& step, const std::function<void()>& start) const;

 private:
  std::shared_ptr<void> before_ = owned(api().createEvent, api().destroyEvent, 0U);
  std::shared_ptr<void> after_ = owned(api().createEvent, api().destroyEvent, 0U);
};

}  // namespace clferry::cuda
