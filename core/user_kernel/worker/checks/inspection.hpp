#pragma once

#include "core/user_kernel/worker/launcher.hpp"

// The faults that show without knowing the right result. Both throw WrongData.
namespace clferry::user {

/// Launches twice over different poison. That finds writes out of bounds or to an input, results
/// that are never written, and results that change. The frame must be loaded.
void inspect(Launcher& launcher, const Description& description, const Frame& frame,
             const std::function<void()>& alive);

void checkGuards(Launcher& launcher);

}  // namespace clferry::user
