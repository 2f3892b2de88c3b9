#include "library/callers_objects.hpp"

#include <bit>

#include <fmt/format.h>

#include "core/base/errors.hpp"

namespace clferry::v1 {
namespace {

/// The tuned kernels store whole cache lines.
constexpr std::uintptr_t kernelAlignment = 64;

void checkKernelArgument(const DeviceFrame& frame, std::string_view role, cl_mem_flags barred,
                         std::string_view barredName) {
  if (frame.buffer()() == nullptr) {
    throw InputError(fmt::format("the {} is an image; pass a buffer", role));
  }
  if ((frame.buffer().getInfo<CL_MEM_FLAGS>() & barred) != 0) {
    throw InputError(fmt::format("the {} is {}; make it without that flag", role, barredName));
  }
  if (std::bit_cast<std::uintptr_t>(frame.buffer().getInfo<CL_MEM_HOST_PTR>()) % kernelAlignment !=
      0) {
    throw InputError(
        fmt::format("the {}'s host memory does not start on a multiple of {} bytes; align it, or "
                    "make the buffer without CL_MEM_USE_HOST_PTR",
                    role, kernelAlignment));
  }
}

/// Where a frame lies in its buffer, or in the one that its sub-buffer is part of.
struct Placement {
  cl_mem whole = nullptr;
  Interval<Bytes> bytes;
};

Placement placementOf(const DeviceFrame& frame) {
  cl_mem parent = nullptr;
  frame.buffer().getInfo(CL_MEM_ASSOCIATED_MEMOBJECT, &parent);
  const Bytes offset = frame.buffer().getInfo<CL_MEM_OFFSET>();
  return {parent == nullptr ? frame.buffer()() : parent, {offset, offset + frame.shape().bytes()}};
}

}  // namespace

cl::CommandQueue callersQueue(cl_command_queue queue) {
  if (queue == nullptr) throw InputError("the command queue is null");
  return cl::CommandQueue(queue, /*retainObject=*/true);
}

DeviceFrame callersFrame(const cl::CommandQueue& queue, cl_mem object, clferry::Shape shape,
                         std::string_view role) {
  if (object == nullptr) throw InputError(fmt::format("the {} is null", role));
  const cl::Memory memory(object, /*retainObject=*/true);
  // As bare handles, which are not retained: this runs for every transfer.
  std::array<cl_context, 2> contexts{};
  memory.getInfo(CL_MEM_CONTEXT, &contexts.front());
  queue.getInfo(CL_QUEUE_CONTEXT, &contexts.back());
  if (contexts.front() != contexts.back()) {
    throw InputError(fmt::format("the {} is of another context than the queue", role));
  }
  const cl_mem_object_type type = memory.getInfo<CL_MEM_TYPE>();
  if (type == CL_MEM_OBJECT_BUFFER) {
    if (const Bytes size = memory.getInfo<CL_MEM_SIZE>(); size < shape.bytes()) {
      throw InputError(fmt::format("the {} has {} bytes, but a {} frame takes {}", role,
                                   formatCount(size), describe(shape), formatCount(shape.bytes())));
    }
    return {queue, cl::Buffer(object, /*retainObject=*/true), shape};
  }
  if (type != CL_MEM_OBJECT_IMAGE2D && type != CL_MEM_OBJECT_IMAGE3D) {
    throw InputError(fmt::format("the {} is neither a buffer nor a 2D or 3D image", role));
  }
  const AnyImage image(object, /*retainObject=*/true);
  const Size size{static_cast<std::uint32_t>(image.getImageInfo<CL_IMAGE_WIDTH>()),
                  static_cast<std::uint32_t>(image.getImageInfo<CL_IMAGE_HEIGHT>()),
                  std::max(static_cast<std::uint32_t>(image.getImageInfo<CL_IMAGE_DEPTH>()), 1U)};
  const std::size_t pixelBytes = image.getImageInfo<CL_IMAGE_ELEMENT_SIZE>();
  if (size != shape.size || pixelBytes != clferry::bytesPerPixel(shape.pixel)) {
    throw InputError(fmt::format("the {} is a {} image of {}-byte pixels, but the frame is {}",
                                 role, describe(size), pixelBytes, describe(shape)));
  }
  return {queue, image, shape};
}

void checkKernelArguments(const DeviceFrame& in, const DeviceFrame& out) {
  checkKernelArgument(in, "input", CL_MEM_WRITE_ONLY, "CL_MEM_WRITE_ONLY");
  checkKernelArgument(out, "output", CL_MEM_READ_ONLY, "CL_MEM_READ_ONLY");
  const Placement from = placementOf(in);
  const Placement to = placementOf(out);
  if (from.whole == to.whole && from.bytes.low < to.bytes.high && to.bytes.low < from.bytes.high) {
    throw InputError("the input and the output overlap; give the output memory of its own");
  }
}

}  // namespace clferry::v1
