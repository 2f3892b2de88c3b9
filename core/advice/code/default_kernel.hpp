#pragma once

#include "core/advice/question.hpp"

namespace clferry::advice {

/// The kernel that the case's benchmark ran in place of the user's: one that reads every pixel
/// after an upload, and else a copy.
TunedKernel defaultKernelFor(const Case& spec, Direction direction, const DeviceInfo& device);

}  // namespace clferry::advice
