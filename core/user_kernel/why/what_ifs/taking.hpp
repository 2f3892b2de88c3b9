#pragma once

#include "core/user_kernel/why/what_ifs/what_if.hpp"

// A rewrite as files that the user can take.
namespace clferry::user {

/// The text that was measured, under a comment that says how to launch it.
std::string sourceOf(const WhatIf& whatIf, const WhatIfBasis& basis);

/// The source that goes with a description at `path`. Throws InputError unless that ends in .toml.
QString sourcePathFor(const QString& path);

/// Writes a description at `path`, and the source beside it. Throws InputError.
void saveRewrite(const QString& path, const WhatIf& whatIf, const WhatIfBasis& basis,
                 KernelFile file);

}  // namespace clferry::user
