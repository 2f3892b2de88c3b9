#pragma once

#include "core/benchmarks/parts/exported_memory.hpp"
#include "core/engine/opencl/device_frame.hpp"

namespace clferry {

/// An OpenCL buffer in memory that Vulkan exported.
class ImportedBuffer {
 public:
  /// The card to ask Vulkan for. Throws Unsupported if the device can import nothing.
  static Uuid cardOf(const Device& device);

  ImportedBuffer(const Device& device, const ExportedMemory& memory, Shape shape);

  [[nodiscard]] const DeviceFrame& frame() const { return frame_; }

  // OpenCL may use it only between these two. Others may use it once `release` has returned.
  void acquire() const { handOver(acquire_, "clEnqueueAcquireExternalMemObjectsKHR"); }
  void release() const;

 private:
  using HandOver = clEnqueueAcquireExternalMemObjectsKHR_fn;

  void handOver(HandOver function, const char* name) const;

  DeviceFrame frame_;
  HandOver acquire_;
  HandOver release_;
};

}  // namespace clferry
