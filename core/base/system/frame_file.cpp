#include "core/base/system/frame_file.hpp"

#include <cerrno>
#include <cstdio>
#include <system_error>

#include <sys/mman.h>

namespace clferry {
namespace {

[[noreturn]] void fail(const std::filesystem::path& path) {
  throw std::system_error(errno, std::generic_category(), path.string());
}

auto open(const std::filesystem::path& path, const char* mode) {
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), mode), std::fclose);
  if (!file) fail(path);
  return file;
}

}  // namespace

void writeFrameFile(const std::filesystem::path& path, const Frame& frame) {
  const auto file = open(path, "wb");
  if (std::fwrite(frame.bytes().data(), frame.bytes().size(), 1, file.get()) != 1 ||
      std::fflush(file.get()) != 0) {
    fail(path);
  }
}

Frame mapFrameFile(const std::filesystem::path& path, Shape shape) {
  const Bytes size = shape.bytes();
  if (std::filesystem::file_size(path) != size) {
    throw std::system_error(std::make_error_code(std::errc::io_error), path.string());
  }
  void* start = mmap(nullptr, size, PROT_READ, MAP_SHARED, fileno(open(path, "rb").get()), 0);
  if (start == MAP_FAILED) fail(path);
  return {shape,
          {static_cast<const std::byte*>(start), size},
          std::shared_ptr<void>(start, [size](void* mapped) { munmap(mapped, size); })};
}

}  // namespace clferry
