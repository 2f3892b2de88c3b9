#include "core/base/system/host.hpp"

#include <ctime>
#include <fstream>

#include <fmt/format.h>
#include <malloc.h>
#include <sys/mman.h>
#include <sys/utsname.h>
#include <unistd.h>

namespace clferry {
namespace {

std::string processorName() {
  std::ifstream file("/proc/cpuinfo");
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with("model name")) return line.substr(line.find(": ") + 2);
  }
  return {};
}

/// The machine's, or less if a container sets a limit.
Bytes usableMemory() {
  const Bytes installed = static_cast<Bytes>(sysconf(_SC_PHYS_PAGES)) * pageSize();
  Bytes allowed = 0;
  return std::ifstream("/sys/fs/cgroup/memory.max") >> allowed ? std::min(allowed, installed)
                                                               : installed;
}

}  // namespace

Bytes pageSize() { return static_cast<Bytes>(sysconf(_SC_PAGESIZE)); }

Bytes bytesBeyondCaches() {
  const long largest = std::max(sysconf(_SC_LEVEL3_CACHE_SIZE), sysconf(_SC_LEVEL2_CACHE_SIZE));
  constexpr Bytes most = Bytes{256} << 20;
  static const Bytes affordable = usableMemory() / 16;
  return std::min(affordable,
                  largest > 0 ? std::clamp(4 * static_cast<Bytes>(largest), most / 4, most) : most);
}

Nanos processCpuTime() {
  using Ticks = std::chrono::duration<std::clock_t, std::ratio<1, CLOCKS_PER_SEC>>;
  return Ticks(std::clock());
}

std::shared_ptr<std::byte> freshPages(Bytes size) {
  void* start = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (start == MAP_FAILED) throw std::bad_alloc();
  return {static_cast<std::byte*>(start), [size](std::byte* pages) { munmap(pages, size); }};
}

void steadyAllocator() {
  // NOLINTBEGIN(concurrency-mt-unsafe)
  mallopt(M_ARENA_MAX, 1);
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 256 << 20);
  // NOLINTEND(concurrency-mt-unsafe)
}

MachineInfo thisMachine() {
  utsname system{};
  uname(&system);
  return {fmt::format("{} {} {}", std::data(system.sysname), std::data(system.release),
                      std::data(system.machine)),
          processorName(), usableCores(), usableMemory()};
}

}  // namespace clferry
