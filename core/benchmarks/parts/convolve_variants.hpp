#pragma once

#include "core/engine/opencl/kernel.hpp"

namespace clferry {

/// The forms of the fused Gaussian that are worth timing on this kind of device, the best guess
/// first. The caller adds the defines of kernels/values.h, RADIUS and WEIGHTS to their options.
std::vector<KernelVariant> tunedConvolveVariants(Shape shape, const DeviceInfo& device,
                                                 std::uint32_t radius);

}  // namespace clferry
