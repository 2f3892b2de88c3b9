#pragma once

#include <memory>

#include "core/benchmarks/parts/declare.hpp"
#include "core/engine/calls/call_log.hpp"

namespace clferry {

/// A copy that is part of a step, and so belongs among its calls.
inline void copyOnHost(ConstRows from, Rows to) {
  copyRows(from, to);
  logHostCopy(from.rowBytes * from.count, from.start, to.start);
}

enum class Storage : std::uint8_t { ordinary, pinned, cudaPinned, freshPages };

/// A frame's place on the host, with the case's offset and pitch. Its pages are touched as it is
/// made, so that no page fault is billed to a transfer. Copies share the memory.
class HostArray {
 public:
  /// It is the first of `places`, which lie in one piece of memory.
  explicit HostArray(const Setup& setup, Storage storage = Storage::ordinary,
                     std::size_t places = 1);

  /// From one place to the next: whole pages, so that all have the same offset.
  static Bytes strideFor(const Setup& setup);
  [[nodiscard]] HostArray at(std::size_t place) const;
  /// All that the places from `first` up to `end` hold.
  [[nodiscard]] std::span<std::byte> bytesOf(std::size_t first, std::size_t end) const;

  [[nodiscard]] Rows rows() const { return rows_; }
  void assign(const Frame& frame) const { copyRows(rowsOf(frame), rows_); }

 private:
  std::shared_ptr<void> owner_;
  Rows rows_;
  Bytes stride_;
};

}  // namespace clferry
