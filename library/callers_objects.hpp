#pragma once

#include "core/engine/opencl/device_frame.hpp"

// The caller's queue and memory objects, retained and checked. A driver would answer most of these
// mistakes with a bare code, and a kernel with a crash. All three throw InputError.
namespace clferry::v1 {

cl::CommandQueue callersQueue(cl_command_queue queue);

/// A buffer, or a 2D image, in the queue's context that can hold the frame. `role` names it.
DeviceFrame callersFrame(const cl::CommandQueue& queue, cl_mem object, clferry::Shape shape,
                         std::string_view role);

/// That a tuned kernel can read the first and write the second.
void checkKernelArguments(const DeviceFrame& in, const DeviceFrame& out);

}  // namespace clferry::v1
