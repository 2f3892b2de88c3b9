#include "core/base/system/pocl_needs.hpp"

#include <cstdlib>
#include <filesystem>
#include <sstream>

#include <fmt/format.h>
#include <unistd.h>

namespace clferry {
namespace {

KernelCache kernelCache() {
  if (const char* own = std::getenv(cacheVariable)) return {own, cacheVariable};
  if (const char* all = std::getenv("XDG_CACHE_HOME"); all != nullptr && *all != '\0') {
    return {std::string(all) + "/pocl/kcache", "XDG_CACHE_HOME"};
  }
  if (const char* home = std::getenv("HOME"); home != nullptr && *home != '\0') {
    return {std::string(home) + "/.cache/pocl/kcache", "HOME"};
  }
  return {"/tmp/pocl/kcache", ""};
}

/// Permissions do not tell: root has them all, and a disk may be full.
bool canMakeFoldersIn(const std::filesystem::path& wanted) {
  std::error_code unknown;
  std::filesystem::path nearest = absolute(wanted, unknown);
  while (nearest.has_relative_path() && !exists(symlink_status(nearest, unknown))) {
    nearest = nearest.parent_path();
  }
  std::string trial = nearest / "clferry-XXXXXX";
  return !nearest.empty() && mkdtemp(trial.data()) != nullptr && rmdir(trial.c_str()) == 0;
}

/// The first folder of a search path that has the linker.
std::optional<std::string> linkerFolderIn(const char* searchPath) {
  std::istringstream folders(searchPath == nullptr ? "" : searchPath);
  for (std::string folder; std::getline(folders, folder, ':');) {
    if (!folder.empty() && access((folder + "/ld").c_str(), X_OK) == 0) return folder;
  }
  return std::nullopt;
}

}  // namespace

std::optional<KernelCache> unwritableKernelCache() {
  KernelCache cache = kernelCache();
  if (canMakeFoldersIn(cache.folder)) return std::nullopt;
  return cache;
}

bool isPocl(const PlatformInfo& platform) { return platform.name == "Portable Computing Language"; }

std::string cannotWrite(const KernelCache& cache) {
  return fmt::format("PoCL cannot write in '{}', {}", cache.folder,
                     cache.variable.empty() ? "its kernel cache"
                                            : "where " + cache.variable + " puts its kernel cache");
}

std::string cannotWriteAdvice(const KernelCache& cache) {
  return fmt::format("{}; set {} to a folder that you can write in", cannotWrite(cache),
                     cacheVariable);
}

Linker findLinker() {
  return {linkerFolderIn(std::getenv("PATH")).has_value(),
          linkerFolderIn("/usr/bin:/bin:/usr/local/bin").value_or("")};
}

}  // namespace clferry
