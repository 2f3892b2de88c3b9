#include "core/benchmarks/parts/two_way_buffer.hpp"

#include <algorithm>

#include "core/base/errors.hpp"
#include "core/engine/opencl/device_query.hpp"

namespace clferry {

TwoWayBuffer::TwoWayBuffer(const Device& device, Shape shape) : device_(&device), shape_(shape) {
  if (!hasExtension(device.handle(), "cl_khr_image2d_from_buffer"))
    throw Unsupported("the device has no images over buffers (cl_khr_image2d_from_buffer)");
  device.handle().getInfo(CL_DEVICE_IMAGE_PITCH_ALIGNMENT, &pitchStep_);
  const auto bytesOf = [this](Shape seen) { return pitchOf(seen) * seen.size.height; };
  buffer_ = cl::Buffer(device.context(), CL_MEM_READ_WRITE,
                       std::max(bytesOf(shape), bytesOf(shape.transposed())));
}

Bytes TwoWayBuffer::pitchOf(Shape shape) const {
  const Bytes step = std::max<Bytes>(pitchStep_, 1) * bytesPerPixel(shape.pixel);
  return divideUp(shape.rowBytes(), step) * step;
}

DeviceFrame TwoWayBuffer::imageOf(Shape shape) const {
  const auto [order, type] = exactFormatOf(shape.pixel).value();
  const cl_image_format format{order, type};
  cl_image_desc layout{};
  layout.image_type = CL_MEM_OBJECT_IMAGE2D;
  layout.image_width = shape.size.width;
  layout.image_height = shape.size.height;
  layout.image_row_pitch = pitchOf(shape);
  layout.buffer = buffer_();  // NOLINT(*-union-access)
  cl_int status = CL_SUCCESS;
  const AnyImage image(clCreateImage(device_->context()(), 0, &format, &layout, nullptr, &status));
  check(status, "clCreateImage");
  return {device_->queue(), image, shape};
}

}  // namespace clferry
