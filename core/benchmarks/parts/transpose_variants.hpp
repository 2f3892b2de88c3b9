#pragma once

#include "core/engine/opencl/kernel.hpp"

// The forms of each transpose. They are sized to the device's limits, with the best guess first.
namespace clferry {

std::vector<KernelVariant> plainTransposeVariants(Shape shape, Axes axes);
std::vector<KernelVariant> tiledTransposeVariants(Shape shape, Axes axes);

/// Those that are worth timing on this kind of device. No two have the same description.
std::vector<KernelVariant> tunedTransposeVariants(Shape shape, const DeviceInfo& device,
                                                  Axes axes = Axes::xy);

}  // namespace clferry
