#include "core/engine/host_memory.hpp"

#include <new>

#include "core/base/numbers.hpp"
#include "core/base/system/host.hpp"

namespace clferry {

// Whole pages, since drivers share host memory only where both its start and its size are aligned.
HostMemory::HostMemory(Bytes size)
    : memory_(static_cast<std::byte*>(
          std::aligned_alloc(pageSize(), divideUp(size, pageSize()) * pageSize()))),
      size_(size) {
  if (!memory_) throw std::bad_alloc();
}

}  // namespace clferry
