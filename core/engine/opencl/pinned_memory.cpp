#include "core/engine/opencl/pinned_memory.hpp"

#include <algorithm>
#include <mutex>
#include <set>

namespace clferry {

namespace {

struct AllPinned {
  std::mutex mutex;
  std::set<const PinnedMemory*> pieces;
};

AllPinned& allPinned() {
  // Never destroyed, since a program may keep the library's objects in static ones of its own.
  static auto* const all = new AllPinned;  // NOLINT(*-owning-memory,*-non-const-global-variables)
  return *all;
}

}  // namespace

bool PinnedMemory::holds(const void* address) {
  const std::scoped_lock lock(allPinned().mutex);
  return std::ranges::any_of(allPinned().pieces, [address](const PinnedMemory* piece) {
    const std::less<> before;
    return !before(address, piece->bytes_.data()) && !before(&piece->bytes_.back(), address);
  });
}

PinnedMemory::PinnedMemory(cl::CommandQueue queue, Bytes size)
    : queue_(std::move(queue)),
      buffer_(queue_.getInfo<CL_QUEUE_CONTEXT>(), CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR, size),
      bytes_(static_cast<std::byte*>(
                 queue_.enqueueMapBuffer(buffer_, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, size)),
             size) {
  const std::scoped_lock lock(allPinned().mutex);
  allPinned().pieces.insert(this);
}

// The C calls, because a destructor cannot throw and has nobody to tell of a failure.
PinnedMemory::~PinnedMemory() {
  clEnqueueUnmapMemObject(queue_(), buffer_(), bytes_.data(), 0, nullptr, nullptr);
  clFinish(queue_());
  const std::scoped_lock lock(allPinned().mutex);
  allPinned().pieces.erase(this);
}

}  // namespace clferry
