#pragma once

#include "core/engine/opencl/kernel.hpp"

namespace clferry {

// The forms of the tuned copy that are worth timing on this kind of device, the best guess
// first. They are sized to the device's limits, and no two in a list have the same description.

std::vector<KernelVariant> tunedCopyVariants(Shape shape, const DeviceInfo& device);

/// The length of a one-row group: `wanted`, or the largest power of two that the device allows.
std::size_t groupWithin(std::size_t wanted, const DeviceInfo& device);

/// Adds a variant unless the list has it, as happens when a device's limits shrink two to one size.
void addDistinct(std::vector<KernelVariant>& variants, KernelVariant variant);

}  // namespace clferry
