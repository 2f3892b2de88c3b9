#pragma once

#include "core/engine/benchmark.hpp"

namespace clferry {

/// Declares a transfer, with the settings that follow from its kind.
struct Transfer {
  std::string name;
  std::string label;
  std::string sentence;  ///< `{}` stands for "buffer" or "image".
  std::optional<HostFlag> flag{};
  bool pinned = false;  ///< The buffer form is its path's reference.
  bool mayShareMemory = false;
  bool takesRegion = false;

  /// As `family/buffer-name` or `family/image-name`.
  [[nodiscard]] BenchmarkInfo in(Memory memory, Path path) const;
};

template <class R>
void addForBufferAndImage(Benchmarks& list, Path path, const Transfer& transfer) {
  for (const Memory memory : {Memory::buffer, Memory::image}) {
    list.push_back(benchmark<R>(transfer.in(memory, path)));
    if (memory == Memory::image && path == Path::roundTrip)
      list.back().tolerance = Tolerance::floatImage;
  }
}

}  // namespace clferry
