#pragma once

#include <memory>

#include "core/engine/cuda/cuda_api.hpp"
#include "core/engine/delivery.hpp"

// Frames in CUDA's memory, on the calling thread's card. Copies refer to the same memory.
namespace clferry::cuda {

/// Host memory that CUDA has pinned.
std::shared_ptr<std::byte> pinnedMemory(Bytes size);

class Buffer {
 public:
  explicit Buffer(Shape shape);

  [[nodiscard]] DevicePointer address() const { return *address_; }

  // These two start the copy of packed rows, and do not wait for it.
  void startWrite(ConstRows source) const;
  void startRead(Rows destination) const;

  // These wait.
  void write(ConstRows source) const;
  void copyTo(const Buffer& destination) const;

  /// How the verifier reaches it.
  [[nodiscard]] Elsewhere place() const;

 private:
  Shape shape_;
  std::shared_ptr<DevicePointer> address_;
};

/// An array that kernels read through a linear filter, with its edges clamped.
class Texture {
 public:
  /// Throws Unsupported for pixels that cannot be filtered.
  explicit Texture(Shape shape);

  [[nodiscard]] TextureObject address() const { return *object_; }
  void write(ConstRows source) const;

 private:
  std::shared_ptr<void> array_;
  std::shared_ptr<TextureObject> object_;
};

}  // namespace clferry::cuda
