#include "core/engine/opencl/pinned_memory.hpp"

namespace clferry {

PinnedMemory::PinnedMemory(cl::CommandQueue queue, Bytes size)
    : queue_(std::move(queue)),
      buffer_(queue_.getInfo<CL_QUEUE_CONTEXT>(), CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR, size),
      bytes_(static_cast<std::byte*>(
                 queue_.enqueueMapBuffer(buffer_, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, size)),
             size) {}

// The C calls, because a destructor cannot throw and has nobody to tell of a failure.
PinnedMemory::~PinnedMemory() {
  clEnqueueUnmapMemObject(queue_(), buffer_(), bytes_.data(), 0, nullptr, nullptr);
  clFinish(queue_());
}

}  // namespace clferry
