#pragma once

#include <span>

#include "core/engine/device.hpp"
#include "core/model/catalog.hpp"

namespace clferry {

/// A frame's pixels while the host has them mapped. An image chooses its own row pitch.
struct Mapping {
  std::span<std::byte> bytes;
  Bytes pitch = 0;
  Bytes rowBytes = 0;

  /// From a tightly packed frame.
  void copyFrom(std::span<const std::byte> frame) const;
};

/// A frame in a buffer or in a 2D image. Each member is the one OpenCL call for either kind.
/// Copies refer to the same memory object, which is released with the last of them.
class DeviceFrame {
 public:
  DeviceFrame(const Device& device, Memory memory, Shape shape,
              cl_mem_flags flags = CL_MEM_READ_WRITE, void* host = nullptr);

  [[nodiscard]] Shape shape() const { return shape_; }
  [[nodiscard]] const cl::Memory& object() const;

  /// A blocking write returns once `source` may be reused. Its event says when the data is there.
  [[nodiscard]] cl::Event write(std::span<const std::byte> source) const;
  [[nodiscard]] cl::Event read(std::span<std::byte> destination) const;
  /// From a buffer to either kind.
  [[nodiscard]] cl::Event copyTo(const DeviceFrame& destination) const;
  [[nodiscard]] Mapping map(cl_map_flags flags) const;
  [[nodiscard]] cl::Event unmap(const Mapping& mapping) const;

 private:
  [[nodiscard]] bool isImage() const { return image_() != nullptr; }
  [[nodiscard]] cl::array<cl::size_type, 3> region() const;

  const cl::CommandQueue* queue_;
  Shape shape_;
  cl::Buffer buffer_;
  cl::Image2D image_;
};

}  // namespace clferry
