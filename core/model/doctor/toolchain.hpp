#pragma once

#include <string>

#include "core/model/device.hpp"

// What PoCL needs of the computer to build a kernel, and does not name when it is lacking.
namespace clferry::doctor {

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

/// A clause that names the folder and the variable.
std::string cannotWrite(const KernelCache& cache);

/// The same, with the way out.
std::string cannotWriteAdvice(const KernelCache& cache);

}  // namespace clferry::doctor
