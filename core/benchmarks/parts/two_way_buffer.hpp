#pragma once

#include "core/engine/opencl/device_frame.hpp"

namespace clferry {

/// A buffer that can be seen as an image of a frame, or of that frame's transpose.
class TwoWayBuffer {
 public:
  /// Throws Unsupported where the device has no images over buffers.
  TwoWayBuffer(const Device& device, Shape shape);

  [[nodiscard]] DeviceFrame upright() const { return imageOf(shape_); }
  [[nodiscard]] DeviceFrame turned() const { return imageOf(shape_.transposed()); }

 private:
  [[nodiscard]] Bytes pitchOf(Shape shape) const;
  [[nodiscard]] DeviceFrame imageOf(Shape shape) const;

  const Device* device_;
  Shape shape_;
  cl_uint pitchStep_ = 1;  ///< In pixels.
  cl::Buffer buffer_;
};

}  // namespace clferry
