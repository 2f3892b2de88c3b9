#include "core/base/system/shared_library.hpp"

#include <dlfcn.h>
#include <link.h>

namespace clferry {

// Lazily, as ocl-icd loads a driver: a function that is never called need not exist.
SharedLibrary::SharedLibrary(const std::string& name) : handle_(dlopen(name.c_str(), RTLD_LAZY)) {
  if (loaded()) return;
  reason_ = dlerror();
  // The message begins with the library that is at fault, which may be one that this one needs.
  missing_ = reason_.starts_with(name + ": ") && reason_.ends_with("No such file or directory");
}

std::filesystem::path SharedLibrary::file() const {
  link_map* map = nullptr;
  if (!loaded() || dlinfo(handle_, RTLD_DI_LINKMAP, static_cast<void*>(&map)) != 0) return {};
  std::error_code gone;
  return std::filesystem::canonical(map->l_name, gone);
}

void* SharedLibrary::address(const char* symbol) const {
  return loaded() ? dlsym(handle_, symbol) : nullptr;
}

}  // namespace clferry
