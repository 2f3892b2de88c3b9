#pragma once

#include <span>

#include "core/base/units.hpp"
#include "core/engine/opencl/opencl.hpp"

namespace clferry {

/// Host memory that the driver allocated: an ALLOC_HOST_PTR buffer that stays mapped. OpenCL does
/// not promise to pin it, but drivers for discrete GPUs do, and then transfer from it directly.
class PinnedMemory {
 public:
  PinnedMemory(cl::CommandQueue queue, Bytes size);
  ~PinnedMemory();
  PinnedMemory(const PinnedMemory&) = delete;
  PinnedMemory& operator=(const PinnedMemory&) = delete;

  /// Whether the address lies in any of them.
  static bool holds(const void* address);

  [[nodiscard]] std::span<std::byte> bytes() const { return bytes_; }

 private:
  cl::CommandQueue queue_;
  cl::Buffer buffer_;
  std::span<std::byte> bytes_;
};

}  // namespace clferry
