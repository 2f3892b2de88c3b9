#pragma once

#include "core/user_kernel/why/why.hpp"

namespace clferry::user {

inline constexpr int kernelJsonFormat = 1;

/// What `clferry kernel --json` writes. `why` may be null.
std::string jsonOf(const Tuning& tuning, const Why* why);

}  // namespace clferry::user
