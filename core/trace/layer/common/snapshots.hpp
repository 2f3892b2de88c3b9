#pragma once

#include <string>

#include "core/trace/layer/common/kernels.hpp"
#include "core/trace/layer/common/queries.hpp"

// Looking into the program's objects around a launch. This waits, so only a run that the user has
// asked to capture or to tune does it. A failure throws std::runtime_error with its cause.
namespace clferry::layer {

void require(bool condition, const std::string& otherwise);

/// Waits for all that comes before the launch.
void awaitTurnOf(const Table& cl, const KernelLaunch& launch);

std::string bytesIn(const Table& cl, cl_mem object, const MemoryInfo& memory,
                    cl_command_queue queue);

/// Whether one buffer is a part of the other, or both are parts of a third and have bytes in
/// common.
bool shareBytes(const Table& cl, cl_mem one, cl_mem other);

}  // namespace clferry::layer
