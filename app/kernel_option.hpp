#pragma once

#include "app/image_option.hpp"
#include "core/user_kernel/planning/kernel_plan.hpp"
#include "core/user_kernel/reading/kernel_options.hpp"

namespace clferry {

/// The options that say more of a kernel than its file does. Gives them all.
std::vector<CLI::Option*> addKernelOptions(CLI::App& app, user::KernelOptions& options);

/// The frame of each size and pixel type that was typed. What was not typed is left open.
std::vector<user::FrameChoice> frameChoices(const RequestOptions& options, const Request& request,
                                            const Frame& image, Privacy privacy);

/// Prints the compiler's errors, and throws InputError, if it builds in no configuration.
std::vector<user::Signature> buildKernel(const user::KernelFile& file, const DeviceInfo& device,
                                         Nanos patience);

}  // namespace clferry
