#pragma once

#include <functional>

#include "core/user_kernel/description/signature.hpp"

namespace clferry::user {

/// Tells of each try. The signatures have all that the compiler can be brought to say.
void tryBuilds(const BuildOrder& order, const std::function<void(const BuildReport&)>& tell);

}  // namespace clferry::user
