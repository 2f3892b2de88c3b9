#pragma once

#include <atomic>
#include <optional>
#include <unordered_map>
#include <utility>

#include "core/trace/layer/common/wrapper.hpp"

namespace clferry::layer {

/// What a wrapper knows of some of the program's objects. An entry lasts until the program has
/// released its object, since a driver then gives the handle to another. None is destroyed under
/// the lock.
template <class Handle, class Entry>
class Handles {
 public:
  void add(Handle handle, Entry entry) {
    Counted replaced{std::move(entry)};
    const Lock lock;
    used_ = true;
    std::swap(entries_[handle], replaced);
  }

  /// Null for an unknown handle.
  Entry* find(const Lock&, Handle handle) {
    const auto found = entries_.find(handle);
    return found == entries_.end() ? nullptr : &found->second.entry;
  }

  /// A copy, or an empty entry.
  Entry find(Handle handle) {
    if (!used_) return Entry();
    const Lock lock;
    const Entry* found = find(lock, handle);
    return found == nullptr ? Entry() : *found;
  }

  /// False for an unknown handle.
  bool retain(Handle handle) {
    if (!used_) return false;
    const Lock lock;
    const auto found = entries_.find(handle);
    if (found != entries_.end()) ++found->second.references;
    return found != entries_.end();
  }

  /// Gives the entry if that was the program's last reference. Call it before the driver's release.
  std::optional<Entry> release(Handle handle) {
    if (!used_) return std::nullopt;
    const Lock lock;
    const auto found = entries_.find(handle);
    if (found == entries_.end() || --found->second.references > 0) return std::nullopt;
    return std::move(entries_.extract(found).mapped().entry);
  }

  /// Under the lock.
  void forEach(auto visit) {
    const Lock lock;
    for (auto& [handle, counted] : entries_) visit(counted.entry);
  }

 private:
  struct Counted {
    Entry entry{};
    std::size_t references = 1;
  };

  std::unordered_map<Handle, Counted> entries_;
  std::atomic<bool> used_ = false;  ///< Until then, no call pays for the lock.
};

/// Keeps the count of `shared<Entries>()` in step with the program's.
template <class Entries, auto retain, auto release>
void followReferences(Table& table) {
  wrap<retain>(table, [](auto next, auto handle) {
    shared<Entries>().retain(handle);
    return next(handle);
  });
  wrap<release>(table, [](auto next, auto handle) {
    shared<Entries>().release(handle);
    return next(handle);
  });
}

}  // namespace clferry::layer
