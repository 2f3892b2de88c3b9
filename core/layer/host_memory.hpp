#pragma once

#include <atomic>
#include <map>
#include <optional>

#include "core/layer/recording/trace_writer.hpp"

namespace clferry::layer {

/// The parts of the host's address space that the driver has handed out.
class HostRanges {
 public:
  struct Range {
    std::size_t bytes = 0;
    format::HostMemory kind = format::HostMemory::ordinary;
    cl_map_flags flags = 0;
  };

  void add(const void* start, Range range) {
    const Lock lock;
    ranges_.emplace(addressOf(start), range);
  }

  /// One of those that start there.
  std::optional<Range> remove(const void* start) {
    const Lock lock;
    const auto found = ranges_.extract(addressOf(start));
    return found ? std::optional(found.mapped()) : std::nullopt;
  }

  [[nodiscard]] format::HostMemory kindAt(const void* pointer) const {
    const Lock lock;
    const auto after = ranges_.upper_bound(addressOf(pointer));
    if (after == ranges_.begin()) return format::HostMemory::ordinary;
    const auto& [start, range] = *std::prev(after);
    return addressOf(pointer) - start < range.bytes ? range.kind : format::HostMemory::ordinary;
  }

  /// The program has asked for an extension's allocator, whose pointers may be the device's own.
  void distrustPointers() { trusted_ = false; }
  /// Whether the layer may read or write what the program passes as host memory of this kind.
  [[nodiscard]] bool mayTouch(format::HostMemory kind) const {
    return trusted_ && kind != format::HostMemory::svm;
  }

 private:
  std::multimap<std::uintptr_t, Range> ranges_;
  std::atomic<bool> trusted_ = true;
};

inline HostRanges& hostRanges() { return shared<HostRanges>(); }

}  // namespace clferry::layer
