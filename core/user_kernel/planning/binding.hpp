#pragma once

#include "core/user_kernel/description/signature.hpp"
#include "core/user_kernel/reading/kernel_file.hpp"

namespace clferry::user {

/// Gives the file a launch if it has none, and each launch its range and its kernel's arguments in
/// their order, with the buffers that they need. An argument that no rule covers is left with no
/// value. Throws InputError.
void bindArguments(KernelFile& file, std::span<const Signature> kernels, Size frame = {});

/// Throws InputError for the arguments that have no value, with what to add.
void checkBound(const KernelFile& file);

}  // namespace clferry::user
