#pragma once

#include "core/user_kernel/description/rewrite.hpp"

namespace clferry::user {

/// Throws Unsupported unless each of the launch's work-items works by itself.
void checkAlone(const Launch& launch, const Description& description);

/// Makes the launch's kernel a function, which a new kernel of its name calls for each of a
/// work-item's pixels. Throws Unsupported.
std::string withSeveralPixels(const Launch& launch, const Description& description,
                              const Rewrite& rewrite);

}  // namespace clferry::user
