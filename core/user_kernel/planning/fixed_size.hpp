#pragma once

#include "core/user_kernel/reading/kernel_file.hpp"

namespace clferry::user {

/// Whether a number that the user has given stands for a size of the frame, so that the kernel
/// cannot be expected to work on another. The file must be bound, and have its data's sizes.
bool isTiedTo(Size frame, const KernelFile& file);

}  // namespace clferry::user
