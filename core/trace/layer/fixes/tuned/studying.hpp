#pragma once

#include "core/trace/layer/fixes/tuned/code.hpp"

// What the layer does for `clferry tune`. Here the program's own launch is always the one that
// counts, so these runs give its usual output.
namespace clferry::layer::tuned {

/// Tells buffers from other arguments of their size.
void followObjects(Table& table);

/// See `tuning::wantedFile`.
void saveLaunch(const KernelLaunch& launch, const Kernel& kernel,
                const std::filesystem::path& folder);

/// Calls `plain` once, and runs the change on copies of the buffers. Gives one of the words of
/// `tuning::checksFile`.
const char* checkLaunch(const KernelLaunch& launch, const Kernel& kernel,
                        const tuning::Change& change, const std::function<bool()>& plain);

}  // namespace clferry::layer::tuned
