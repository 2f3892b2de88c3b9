#pragma once

#include "core/base/device.hpp"
#include "core/user_kernel/reading/kernel_file.hpp"

// Which configurations are tried. These throw InputError, also for too many.
namespace clferry::user {

/// Every combination of the defines, with no local size. The first has each one's first value.
std::vector<Configuration> defineSetsOf(const KernelFile& file);

/// Each of those with each local size. The baseline is first, and every set of defines has come up
/// before any comes again. The file must be bound.
std::vector<Configuration> configurationsOf(const KernelFile& file, Size frame,
                                            const DeviceInfo& device);

/// The first of the local sizes that the user has listed. Empty if that is no size.
std::vector<std::size_t> firstNamedGroup(const KernelFile& file, const Configuration& defines,
                                         Size frame);

/// "16×16, TILE=16"
std::string labelOf(const Configuration& configuration, const Description& description);

}  // namespace clferry::user
