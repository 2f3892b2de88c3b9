#pragma once

#include <optional>
#include <string>

#include "core/base/device.hpp"

// What PoCL needs of the computer to build a kernel, and does not name when it is lacking. These
// explain a failure, and predict none.
namespace clferry {

inline constexpr const char* cacheVariable = "POCL_CACHE_DIR";

/// Where PoCL builds its kernels and keeps them.
struct KernelCache {
  std::string folder;
  std::string variable;  ///< The one that puts it there. Empty if none does.
};

struct Linker {
  bool onPath = true;
  std::string folder{};  ///< One of the system's that has it. Empty if it is not installed.
};

bool isPocl(const PlatformInfo& platform);

/// PoCL's kernel cache, if nothing can be made there. A folder is made and removed to find out.
std::optional<KernelCache> unwritableKernelCache();
/// A clause that names the folder and the variable.
std::string cannotWrite(const KernelCache& cache);
/// The same, with the way out.
std::string cannotWriteAdvice(const KernelCache& cache);

Linker findLinker();

}  // namespace clferry
