#pragma once

#include "core/benchmarks/parts/declare.hpp"

namespace clferry {

/// Declares a transfer, with the settings that follow from its kind.
struct TransferInfo {
  Technique technique;
  std::string label;
  std::string sentence;  ///< `{}` stands for "buffer" or "image".
  std::optional<HostFlag> flag{};
  bool mayShareMemory = false;

  /// As `family/buffer-technique` or `family/image-technique`. A pinned buffer is its path's
  /// reference.
  [[nodiscard]] BenchmarkInfo in(Memory memory, Path path) const;
};

template <class R>
void addForBufferAndImage(Benchmarks& list, Path path, const TransferInfo& transfer) {
  for (const Memory memory : {Memory::buffer, Memory::image}) {
    list.push_back(benchmark<R>(transfer.in(memory, path)));
    if (memory == Memory::image && path == Path::roundTrip)
      list.back().tolerance = Tolerance::floatImage;
  }
}

}  // namespace clferry
