#pragma once

#include "core/base/device.hpp"
#include "core/kernel/reading/kernel_file.hpp"

// Which configurations are tried. Both throw InputError, also for too many.
namespace clferry::user {

/// Every combination of the defines, with no local size. The first has each one's first value.
std::vector<Configuration> defineSetsOf(const KernelFile& file);

/// Each of those with each local size. The baseline is first, and every set of defines has come up
/// before any comes again. The file must be bound.
std::vector<Configuration> configurationsOf(const KernelFile& file, Size frame,
                                            const DeviceInfo& device);

}  // namespace clferry::user
