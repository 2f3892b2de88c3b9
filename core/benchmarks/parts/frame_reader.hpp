#pragma once

#include "core/engine/benchmark.hpp"
#include "core/engine/opencl/kernel.hpp"

namespace clferry {

/// The first use that ends an upload: a kernel that reads every pixel. A driver that has put off
/// the copy, or has left the frame in host memory, pays for it here.
class FrameReader {
 public:
  explicit FrameReader(const Setup& setup);

  void firstUse(Step& step, const DeviceFrame& frame);

  [[nodiscard]] const KernelVariant& variant() const { return kernel_.variant(); }

  /// What the work-items of the last use added up.
  [[nodiscard]] const DeviceFrame& sums() const { return sums_; }

 private:
  Kernel kernel_;
  DeviceFrame sums_;
};

/// The first use that ends a download: all cores read every byte. Returns the sum of the words.
std::uint32_t readOnHost(ConstRows rows, ThreadPool& threads);

}  // namespace clferry
