#pragma once

#include <memory>

#include "core/benchmarks/parts/memory_sharing.hpp"

namespace clferry {

/// Memory on a card that Vulkan allocates, so that OpenCL and OpenGL can both import it. Vulkan is
/// loaded at run time.
class ExportedMemory {
 public:
  /// Throws Unsupported if Vulkan is missing, lacks the card with that driver, or cannot export its
  /// memory.
  ExportedMemory(const SharedCard& card, Bytes size);

  /// As allocated, which may be more than was asked for.
  [[nodiscard]] Bytes size() const { return size_; }

  /// A new file descriptor for it, which belongs to whatever imports it.
  [[nodiscard]] int newDescriptor() const;

 private:
  class Vulkan;

  const Vulkan* vulkan_;
  std::shared_ptr<void> memory_;
  Bytes size_ = 0;
};

}  // namespace clferry
