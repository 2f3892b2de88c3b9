// A header may name its data as one file, a list or a pattern, and only its library knows which
// files that comes to. All of them open files by these two functions, as C++ streams do.

#include "app/reader/opened_files.hpp"

#include <cstdio>

#include <dlfcn.h>

namespace clferry {
namespace {

std::string& openedSoFar() {
  static std::string names;
  return names;
}

std::FILE* openAndNote(const char* path, const char* mode) {
  // NOLINTNEXTLINE(*-reinterpret-cast)
  static const auto usual = reinterpret_cast<decltype(&openAndNote)>(dlsym(RTLD_NEXT, "fopen64"));
  std::FILE* file = usual(path, mode);
  if (file != nullptr) openedSoFar().append(path).push_back('\0');
  return file;
}

}  // namespace

const std::string& openedFiles() { return openedSoFar(); }

std::FILE* notingOpen(const char* path, const char* mode) __asm__("fopen");
std::FILE* notingOpen(const char* path, const char* mode) { return openAndNote(path, mode); }

std::FILE* notingOpen64(const char* path, const char* mode) __asm__("fopen64");
std::FILE* notingOpen64(const char* path, const char* mode) { return openAndNote(path, mode); }

}  // namespace clferry
