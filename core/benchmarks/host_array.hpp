#pragma once

#include <algorithm>

#include "core/engine/benchmark.hpp"
#include "core/engine/host_memory.hpp"
#include "core/engine/pinned_memory.hpp"

namespace clferry {

/// A frame's place on the host, in `Storage`. Its pages are touched during set-up, so that no page
/// fault is billed to a transfer.
template <class Storage>
class BasicHostArray {
 public:
  explicit BasicHostArray(const Setup& setup) : storage_(allocate(setup)) {
    std::ranges::fill(bytes(), std::byte{1});
  }

  [[nodiscard]] std::span<std::byte> bytes() const { return storage_.bytes(); }
  void assign(const Frame& frame) const { std::ranges::copy(frame.bytes(), bytes().begin()); }

 private:
  static Storage allocate(const Setup& setup) {
    if constexpr (std::is_same_v<Storage, PinnedMemory>) {
      return {setup.device.queue(), setup.shape().bytes()};
    } else {
      return Storage(setup.shape().bytes());
    }
  }

  Storage storage_;
};

using HostArray = BasicHostArray<HostMemory>;
using PinnedArray = BasicHostArray<PinnedMemory>;

}  // namespace clferry
