#pragma once

#include <optional>
#include <vector>

#include "tests/generated/dice.hpp"
#include "tests/generated/handles.hpp"

namespace generated {

struct CommandBufferCalls {
  clCreateCommandBufferKHR_fn create;
  clCommandNDRangeKernelKHR_fn addLaunch;
  clFinalizeCommandBufferKHR_fn finalize;
  clEnqueueCommandBufferKHR_fn enqueue;
  clReleaseCommandBufferKHR_fn release;
};

/// The first GPU, or else the first device, and what it can do.
struct Device {
  Device();

  [[nodiscard]] Owned<cl_context> makeContext() const;
  [[nodiscard]] Owned<cl_program> buildKernels(cl_context context) const;

  cl_device_id id;
  bool isGpu;
  bool hasImages;
  bool hasOpenCl3;
  cl_command_queue_properties queueProperties;
  std::size_t subBufferAlignment;
  std::optional<CommandBufferCalls> commandBuffers;
};

struct Queue {
  Queue(const Device& device, cl_context context, Dice& dice, bool mayBeOutOfOrder = true);

  [[nodiscard]] bool inOrder() const {
    return (properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) == 0;
  }

  cl_command_queue_properties properties;
  cl_command_queue handle = nullptr;
  /// Null once this thread has released the queue. Its events still name `handle`.
  Owned<cl_command_queue> held;
};

}  // namespace generated
