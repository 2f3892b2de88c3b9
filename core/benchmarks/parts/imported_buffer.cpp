#include "core/benchmarks/parts/imported_buffer.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include "core/base/errors.hpp"
#include "core/base/system/shared_library.hpp"
#include "core/engine/calls/call_log.hpp"

namespace clferry {
namespace {

cl::Buffer importInto(const Device& device, const ExportedMemory& memory) {
  // Looked up, so that clferry still starts with a loader from before OpenCL 3.0.
  const auto create =
      SharedLibrary("libOpenCL.so.1")
          .find<decltype(&clCreateBufferWithProperties)>("clCreateBufferWithProperties");
  if (create == nullptr) throw Unsupported("the OpenCL loader is older than version 3.0");
  const int descriptor = memory.newDescriptor();
  const std::array<cl_mem_properties, 3> properties{CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_FD_KHR,
                                                    static_cast<cl_mem_properties>(descriptor), 0};
  cl_int status = CL_SUCCESS;
  cl_mem made = create(device.context()(), properties.data(), CL_MEM_READ_WRITE, memory.size(),
                       nullptr, &status);
  if (status != CL_SUCCESS) close(descriptor);
  check(status, "clCreateBufferWithProperties");
  return cl::Buffer(made);
}

clEnqueueAcquireExternalMemObjectsKHR_fn extensionCall(const Device& device, const char* name) {
  void* address =
      clGetExtensionFunctionAddressForPlatform(device.handle().getInfo<CL_DEVICE_PLATFORM>(), name);
  if (address == nullptr) throw Unsupported(fmt::format("the driver lacks {}", name));
  // NOLINTNEXTLINE(*-reinterpret-cast)
  return reinterpret_cast<clEnqueueAcquireExternalMemObjectsKHR_fn>(address);
}

}  // namespace

Uuid ImportedBuffer::cardOf(const Device& device) {
  if (!hasExtension(device.handle(), "cl_khr_external_memory_opaque_fd"))
    throw Unsupported("the device cannot import memory: it lacks cl_khr_external_memory_opaque_fd");
  const auto card = uuidOf(device.handle());
  if (!card) throw Unsupported("the device has no UUID by which Vulkan could find it");
  return *card;
}

ImportedBuffer::ImportedBuffer(const Device& device, const ExportedMemory& memory, Shape shape)
    : frame_(device.queue(), importInto(device, memory), shape),
      acquire_(extensionCall(device, "clEnqueueAcquireExternalMemObjectsKHR")),
      release_(extensionCall(device, "clEnqueueReleaseExternalMemObjectsKHR")) {}

void ImportedBuffer::release() const {
  handOver(release_, "clEnqueueReleaseExternalMemObjectsKHR");
  frame_.queue().finish();
}

void ImportedBuffer::handOver(HandOver function, const char* name) const {
  cl_mem buffer = frame_.buffer()();
  check(function(frame_.queue()(), 1, &buffer, 0, nullptr, nullptr), name);
  CallLog::with([&](CallLog& log) { log.add({{}, name, log.placeOf(buffer).name}); });
}

}  // namespace clferry
