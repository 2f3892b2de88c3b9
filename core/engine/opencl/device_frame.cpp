#include "core/engine/opencl/device_frame.hpp"

#include <stdexcept>

#include "core/base/errors.hpp"
#include "core/engine/calls/call_log.hpp"

namespace clferry {
namespace {

constexpr cl::array<cl::size_type, 3> origin{0, 0, 0};

cl_bool flagOf(Blocking blocking) { return blocking == Blocking::yes ? CL_TRUE : CL_FALSE; }

std::shared_ptr<void> allocateSvm(const cl::Context& context, cl_mem_flags flags, Bytes size) {
  void* memory = clSVMAlloc(context(), flags, size, 0);
  if (memory == nullptr) throw cl::Error(CL_MEM_OBJECT_ALLOCATION_FAILURE, "clSVMAlloc");
  // NOLINTNEXTLINE(bugprone-exception-escape): the bindings' own moves may throw.
  return {memory, [context](void* allocated) { clSVMFree(context(), allocated); }};
}

}  // namespace

AnyImage newImage(const cl::Context& context, cl_mem_flags flags, ClImageFormat format, Size size,
                  Rows host) {
  const cl::ImageFormat own(format.order, format.type);
  if (!size.isVolume())
    return {context, flags, own, size.width, size.height, host.pitch, host.start};
  const cl::Image3D volume(context, flags, own, size.width, size.height, size.depth, host.pitch,
                           host.pitch * size.height, host.start);
  return AnyImage(volume(), /*retainObject=*/true);
}

DeviceFrame::DeviceFrame(const Device& device, Memory memory, Shape shape, cl_mem_flags flags,
                         Rows host, const std::optional<ClImageFormat>& format)
    : queue_(device.queue()), shape_(shape) {
  if (memory == Memory::svm) {
    svm_ = allocateSvm(device.context(), flags, shape.bytes());
  } else if (memory == Memory::buffer) {
    const bool shared = (flags & CL_MEM_USE_HOST_PTR) != 0;
    buffer_ = cl::Buffer(device.context(), flags,
                         shared ? sharedSize(shape.bytes()) : shape.bytes(), host.start);
  } else if (const auto held = format ? format : exactFormatOf(shape.pixel)) {
    image_ = newImage(device.context(), flags, *held, shape.size, host);
  } else {
    throw std::invalid_argument("no image format holds " + describe(shape));
  }
}

DeviceFrame::DeviceFrame(cl::CommandQueue queue, cl::Buffer buffer, Shape shape)
    : queue_(std::move(queue)), shape_(shape), buffer_(std::move(buffer)) {}

DeviceFrame::DeviceFrame(cl::CommandQueue queue, AnyImage image, Shape shape)
    : queue_(std::move(queue)), shape_(shape), image_(std::move(image)) {}

const cl::Memory& DeviceFrame::object() const {
  if (isImage()) return image_;
  return buffer_;
}

void DeviceFrame::passTo(cl::Kernel& kernel, cl_uint argument) const {
  CallLog::with(
      [this](CallLog& log) { log.noteArgument(svm_ ? svmPlace() : log.placeOf(object()())); });
  if (svm_) {
    check(clSetKernelArgSVMPointer(kernel(), argument, svm_.get()), "clSetKernelArgSVMPointer");
  } else {
    kernel.setArg(argument, object());
  }
}

bool DeviceFrame::isLinear(ConstRows rows) const {
  return !isImage() && !rows.padded() && rows.rowBytes == shape_.rowBytes();
}

DeviceFrame::Triple DeviceFrame::originOf(Corner at) const {
  return {at.x * bytesPerPixel(shape_.pixel), at.y, 0};
}

template <class Byte>
cl::Event DeviceFrame::inBoxes(BasicRows<Byte> rows, Corner at, const auto& enqueue) const {
  const std::size_t height = shape_.size.height;
  cl::Event last;
  for (std::size_t done = 0; done < rows.count;) {
    const std::size_t y = (at.y + done) % height;
    const std::size_t down = std::min(height - y, rows.count - done);
    const std::size_t deep = down == height ? (rows.count - done) / height : 1;
    enqueue(rows.row(done).data(), Triple{at.x, y, (at.y + done) / height},
            Triple{rows.rowBytes / bytesPerPixel(shape_.pixel), down, deep}, &last);
    done += down * deep;
  }
  return last;
}

cl::Event DeviceFrame::copySvm(void* to, const void* from) const {
  cl::Event event;
  check(clEnqueueSVMMemcpy(queue_(), CL_TRUE, to, from, shape_.bytes(), 0, nullptr, &event()),
        "clEnqueueSVMMemcpy");
  return event;
}

cl::Event DeviceFrame::write(ConstRows source, Corner at, Blocking blocking) const {
  if (svm_) return copySvm(svm_.get(), source.start);
  if (!isLinear(source)) return writeRectangle(source, at, blocking);
  cl::Event event;
  queue_.enqueueWriteBuffer(buffer_, flagOf(blocking), at.y * source.rowBytes,
                            source.bytes().size(), source.start, nullptr, &event);
  return event;
}

cl::Event DeviceFrame::writeRectangle(ConstRows source, Corner at, Blocking blocking) const {
  if (isImage()) {
    return inBoxes(source, at,
                   [&](const std::byte* rows, Triple corner, Triple box, cl::Event* event) {
                     queue_.enqueueWriteImage(image_, flagOf(blocking), corner, box, source.pitch,
                                              0, rows, nullptr, event);
                   });
  }
  cl::Event event;
  queue_.enqueueWriteBufferRect(buffer_, flagOf(blocking), originOf(at), origin, regionOf(source),
                                shape_.rowBytes(), 0, source.pitch, 0, source.start, nullptr,
                                &event);
  return event;
}

cl::Event DeviceFrame::read(Rows destination, Corner at, Blocking blocking,
                            const std::vector<cl::Event>& after) const {
  if (svm_) return copySvm(destination.start, svm_.get());
  if (isImage()) {
    return inBoxes(destination, at,
                   [&](std::byte* rows, Triple corner, Triple box, cl::Event* event) {
                     queue_.enqueueReadImage(image_, flagOf(blocking), corner, box,
                                             destination.pitch, 0, rows, &after, event);
                   });
  }
  cl::Event event;
  if (isLinear(destination)) {
    queue_.enqueueReadBuffer(buffer_, flagOf(blocking), at.y * destination.rowBytes,
                             destination.bytes().size(), destination.start, &after, &event);
  } else {
    queue_.enqueueReadBufferRect(buffer_, flagOf(blocking), originOf(at), origin,
                                 regionOf(destination), shape_.rowBytes(), 0, destination.pitch, 0,
                                 destination.start, &after, &event);
  }
  return event;
}

cl::Event DeviceFrame::copyTo(const DeviceFrame& destination) const {
  cl::Event event;
  if (isImage()) {
    queue_.enqueueCopyImageToBuffer(image_, destination.buffer_, origin, wholeImage(), 0, nullptr,
                                    &event);
  } else if (destination.isImage()) {
    queue_.enqueueCopyBufferToImage(buffer_, destination.image_, 0, origin, wholeImage(), nullptr,
                                    &event);
  } else {
    queue_.enqueueCopyBuffer(buffer_, destination.buffer_, 0, 0, shape_.bytes(), nullptr, &event);
  }
  return event;
}

Mapping DeviceFrame::map(cl_map_flags flags) const {
  cl::Event event;
  cl::size_type pitch = shape_.rowBytes();
  cl::size_type slicePitch = 0;
  void* pixels = svm_.get();
  if (svm_) {
    check(clEnqueueSVMMap(queue_(), CL_TRUE, flags, pixels, shape_.bytes(), 0, nullptr, &event()),
          "clEnqueueSVMMap");
  } else if (isImage()) {
    pixels = queue_.enqueueMapImage(image_, CL_TRUE, flags, origin, wholeImage(), &pitch,
                                    &slicePitch, nullptr, &event);
  } else {
    pixels = queue_.enqueueMapBuffer(buffer_, CL_TRUE, flags, 0, shape_.bytes(), nullptr, &event);
  }
  Mapping mapping{{static_cast<std::byte*>(pixels), shape_.rowBytes(), shape_.size.rows(), pitch},
                  event};
  if (!isImage() || !shape_.size.isVolume() || slicePitch == pitch * shape_.size.height)
    return mapping;
  unmap(mapping).wait();
  throw Unsupported("the driver maps a 3D image with gaps between its slices");
}

cl::Event DeviceFrame::unmap(const Mapping& mapping) const {
  cl::Event event;
  if (svm_) {
    check(clEnqueueSVMUnmap(queue_(), svm_.get(), 0, nullptr, &event()), "clEnqueueSVMUnmap");
  } else {
    queue_.enqueueUnmapMemObject(object(), mapping.rows.start, nullptr, &event);
  }
  return event;
}

void DeviceFrame::allocateNow() const {
  queue_.enqueueMigrateMemObjects({object()}, CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED);
  queue_.finish();
}

DeviceFrame DeviceFrame::asTheDeviceSeesIt() const {
  constexpr cl_mem_flags hostFlags =
      CL_MEM_USE_HOST_PTR | CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR;
  if (svm_ || (object().getInfo<CL_MEM_FLAGS>() & hostFlags) == 0) return *this;
  DeviceFrame copy(
      queue_, cl::Buffer(queue_.getInfo<CL_QUEUE_CONTEXT>(), CL_MEM_READ_WRITE, shape_.bytes()),
      shape_);
  copyTo(copy).wait();
  return copy;
}

}  // namespace clferry
