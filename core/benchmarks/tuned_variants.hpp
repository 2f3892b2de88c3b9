#pragma once

#include "core/engine/kernel.hpp"

namespace clferry {

// The forms of each tuned kernel, best first for this kind of device. The last fits any device.

std::vector<KernelVariant> tunedCopyVariants(Shape shape, const DeviceInfo& device);
std::vector<KernelVariant> tunedTransposeVariants(Shape shape, const DeviceInfo& device);

}  // namespace clferry
