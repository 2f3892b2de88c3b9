#pragma once

#include <memory>

#include "core/benchmarks/parts/declare.hpp"

namespace clferry {

enum class Storage : std::uint8_t { ordinary, pinned, freshPages };

/// A frame's place on the host, with the case's offset and pitch. Its pages are touched as it is
/// made, so that no page fault is billed to a transfer. Copies share the memory.
class HostArray {
 public:
  explicit HostArray(const Setup& setup, Storage storage = Storage::ordinary);

  [[nodiscard]] Rows rows() const { return rows_; }
  void assign(const Frame& frame) const { copyRows(rowsOf(frame), rows_); }

 private:
  std::shared_ptr<void> owner_;
  Rows rows_;
};

}  // namespace clferry
