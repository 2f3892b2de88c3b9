#pragma once

#include <optional>

#include "core/model/doctor/toolchain.hpp"

// Whether PoCL has what it needs to build a kernel. These explain a failure, and predict none.
namespace clferry {

/// PoCL's kernel cache, if nothing can be made there. A folder is made and removed to find out.
std::optional<doctor::KernelCache> unwritableKernelCache();

doctor::Linker findLinker();

}  // namespace clferry
