#include "core/engine/device_frame.hpp"

#include <stdexcept>

#include "core/engine/image_format.hpp"

namespace clferry {
namespace {

constexpr cl::array<cl::size_type, 3> origin{0, 0, 0};

}  // namespace

void Mapping::copyFrom(std::span<const std::byte> frame) const {
  // Without padding the frame is one long row, which is the faster copy.
  const Bytes length = pitch == rowBytes ? frame.size() : rowBytes;
  for (std::size_t row = 0; row * length < frame.size(); ++row) {
    std::ranges::copy(frame.subspan(row * length, length), &bytes[row * pitch]);
  }
}

DeviceFrame::DeviceFrame(const Device& device, Memory memory, Shape shape, cl_mem_flags flags,
                         void* host)
    : queue_(&device.queue()), shape_(shape) {
  if (memory == Memory::buffer) {
    buffer_ = cl::Buffer(device.context(), flags, shape.bytes(), host);
    return;
  }
  const auto format = imageFormatOf(shape.pixel);
  if (!format) throw std::invalid_argument("no image format holds " + describe(shape));
  image_ = cl::Image2D(device.context(), flags, *format, shape.size.width, shape.size.height,
                       host == nullptr ? 0 : shape.rowBytes(), host);
}

const cl::Memory& DeviceFrame::object() const {
  if (isImage()) return image_;
  return buffer_;
}

cl::array<cl::size_type, 3> DeviceFrame::region() const {
  return {shape_.size.width, shape_.size.height, 1};
}

cl::Event DeviceFrame::write(std::span<const std::byte> source) const {
  cl::Event event;
  if (isImage()) {
    queue_->enqueueWriteImage(image_, CL_TRUE, origin, region(), shape_.rowBytes(), 0,
                              source.data(), nullptr, &event);
  } else {
    queue_->enqueueWriteBuffer(buffer_, CL_TRUE, 0, shape_.bytes(), source.data(), nullptr, &event);
  }
  return event;
}

cl::Event DeviceFrame::read(std::span<std::byte> destination) const {
  cl::Event event;
  if (isImage()) {
    queue_->enqueueReadImage(image_, CL_TRUE, origin, region(), shape_.rowBytes(), 0,
                             destination.data(), nullptr, &event);
  } else {
    queue_->enqueueReadBuffer(buffer_, CL_TRUE, 0, shape_.bytes(), destination.data(), nullptr,
                              &event);
  }
  return event;
}

cl::Event DeviceFrame::copyTo(const DeviceFrame& destination) const {
  cl::Event event;
  if (destination.isImage()) {
    queue_->enqueueCopyBufferToImage(buffer_, destination.image_, 0, origin, region(), nullptr,
                                     &event);
  } else {
    queue_->enqueueCopyBuffer(buffer_, destination.buffer_, 0, 0, shape_.bytes(), nullptr, &event);
  }
  return event;
}

Mapping DeviceFrame::map(cl_map_flags flags) const {
  cl::size_type pitch = shape_.rowBytes();
  void* pixels =
      isImage() ? queue_->enqueueMapImage(image_, CL_TRUE, flags, origin, region(), &pitch, nullptr)
                : queue_->enqueueMapBuffer(buffer_, CL_TRUE, flags, 0, shape_.bytes());
  const Bytes size = pitch * (shape_.size.height - 1) + shape_.rowBytes();
  return {{static_cast<std::byte*>(pixels), size}, pitch, shape_.rowBytes()};
}

cl::Event DeviceFrame::unmap(const Mapping& mapping) const {
  cl::Event event;
  queue_->enqueueUnmapMemObject(object(), mapping.bytes.data(), nullptr, &event);
  return event;
}

}  // namespace clferry
