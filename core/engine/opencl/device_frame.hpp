#pragma once

#include <memory>
#include <optional>

#include "core/base/frames/rows.hpp"
#include "core/base/numbers.hpp"
#include "core/base/opencl/image_format.hpp"
#include "core/engine/opencl/device.hpp"
#include "core/run/catalog.hpp"

namespace clferry {

/// A 2D or a 3D image. The bindings have no class for both, but their calls take either in this
/// one.
using AnyImage = cl::Image2D;

AnyImage newImage(const cl::Context& context, cl_mem_flags flags, ClImageFormat format, Size size,
                  Rows host = {});

/// A frame's pixels while the host has them mapped. An image chooses its own row pitch.
// NOLINTNEXTLINE(bugprone-exception-escape): the bindings' own moves may throw.
struct Mapping {
  Rows rows;
  cl::Event event;
};

/// The top left pixel of a transfer that covers part of a frame. A volume's rows are counted on
/// through its slices.
struct Corner {
  std::size_t x = 0;
  std::size_t y = 0;
};

enum class Blocking : std::uint8_t { no, yes };

/// The size of a CL_MEM_USE_HOST_PTR buffer for this many bytes. Intel's GPU driver copies one that
/// is not whole cache lines.
constexpr Bytes sharedSize(Bytes bytes) { return divideUp(bytes, 64) * 64; }

/// A frame in a buffer, an image or coarse-grained SVM. Each member is the one OpenCL call for
/// that kind. Copies refer to the same memory, which is released with the last of them.
// NOLINTNEXTLINE(bugprone-exception-escape): the bindings' own moves may throw.
class DeviceFrame {
 public:
  /// `host` is for CL_MEM_COPY_HOST_PTR and CL_MEM_USE_HOST_PTR. With the latter, a buffer takes
  /// `sharedSize` bytes of it. An image has `format`, or else the one that holds its pixels
  /// exactly.
  DeviceFrame(const Device& device, Memory memory, Shape shape,
              cl_mem_flags flags = CL_MEM_READ_WRITE, Rows host = {},
              const std::optional<ClImageFormat>& format = {});
  /// Around a program's own queue and object.
  DeviceFrame(cl::CommandQueue queue, cl::Buffer buffer, Shape shape);
  DeviceFrame(cl::CommandQueue queue, AnyImage image, Shape shape);

  [[nodiscard]] Shape shape() const { return shape_; }
  [[nodiscard]] const cl::CommandQueue& queue() const { return queue_; }
  /// The same memory, whose commands go to another queue.
  [[nodiscard]] DeviceFrame on(const cl::CommandQueue& queue) const {
    DeviceFrame same = *this;
    same.queue_ = queue;
    return same;
  }
  /// Null for SVM.
  [[nodiscard]] const cl::Memory& object() const;
  [[nodiscard]] const cl::Buffer& buffer() const { return buffer_; }
  void passTo(cl::Kernel& kernel, cl_uint argument) const;

  /// A blocking write returns once `source` may be reused. Its event says when the data is there.
  /// A buffer takes the rectangular call if the rows are padded, or narrower than the frame.
  [[nodiscard]] cl::Event write(ConstRows source, Corner at = {},
                                Blocking blocking = Blocking::yes) const;
  [[nodiscard]] cl::Event read(Rows destination, Corner at = {}, Blocking blocking = Blocking::yes,
                               const std::vector<cl::Event>& after = {}) const;
  /// Always the rectangular call.
  [[nodiscard]] cl::Event writeRectangle(ConstRows source, Corner at,
                                         Blocking blocking = Blocking::yes) const;

  /// From a buffer to a buffer or an image, or from an image to a buffer.
  [[nodiscard]] cl::Event copyTo(const DeviceFrame& destination) const;
  [[nodiscard]] Mapping map(cl_map_flags flags) const;
  [[nodiscard]] cl::Event unmap(const Mapping& mapping) const;

  /// Makes the driver allocate now, which it would put off until the first use.
  void allocateNow() const;
  /// A copy, made on the device, if a read of this object could be served from host memory.
  [[nodiscard]] DeviceFrame asTheDeviceSeesIt() const;

 private:
  using Triple = cl::array<cl::size_type, 3>;

  [[nodiscard]] bool isImage() const { return image_() != nullptr; }
  [[nodiscard]] bool isLinear(ConstRows rows) const;
  // Of a buffer, which counts across in bytes.
  [[nodiscard]] Triple originOf(Corner at) const;
  [[nodiscard]] static Triple regionOf(ConstRows rows) { return {rows.rowBytes, rows.count, 1}; }
  [[nodiscard]] Triple wholeImage() const {
    return {shape_.size.width, shape_.size.height, shape_.size.depth};
  }
  /// Calls `enqueue(start, origin, region, event)` for each box of the image that the rows make up,
  /// and gives the last event. There is only one unless they start or end within a slice.
  template <class Byte>
  cl::Event inBoxes(BasicRows<Byte> rows, Corner at, const auto& enqueue) const;
  [[nodiscard]] cl::Event copySvm(void* to, const void* from) const;

  cl::CommandQueue queue_;
  Shape shape_;
  cl::Buffer buffer_;
  AnyImage image_;
  std::shared_ptr<void> svm_;
};

}  // namespace clferry
