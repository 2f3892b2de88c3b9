#pragma once

#include <functional>
#include <span>

#include "core/layer/objects.hpp"

// Saves one launch of one kernel, as core/layer/capture/files.hpp describes.
namespace clferry::layer {

bool capturing();

struct KernelLaunch {
  cl_command_queue queue = nullptr;
  cl_kernel kernel = nullptr;
  // An offset or a group that the program does not give is empty.
  std::span<const std::size_t> offset;
  std::span<const std::size_t> range;
  std::span<const std::size_t> group;
  std::span<const cl_event> waitList;
};

/// Calls `enqueue` once. If this is the launch that is wanted, it waits for what comes before and
/// for the launch, and saves its buffers at both times.
cl_int captureAround(const KernelLaunch& launch, const std::function<cl_int()>& enqueue);

}  // namespace clferry::layer
