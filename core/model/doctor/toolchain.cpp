#include "core/model/doctor/toolchain.hpp"

#include <fmt/format.h>

namespace clferry::doctor {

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

}  // namespace clferry::doctor
