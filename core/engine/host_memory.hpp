#pragma once

#include <cstddef>
#include <cstdlib>
#include <memory>
#include <span>

#include "core/base/units.hpp"

namespace clferry {

/// Ordinary memory from malloc that starts on a page boundary.
class HostMemory {
 public:
  HostMemory() = default;
  explicit HostMemory(Bytes size);

  [[nodiscard]] std::span<std::byte> bytes() const { return {memory_.get(), size_}; }

 private:
  struct Free {
    // NOLINTNEXTLINE(*-no-malloc,*-owning-memory)
    void operator()(std::byte* memory) const { std::free(memory); }
  };
  std::unique_ptr<std::byte, Free> memory_;
  Bytes size_ = 0;
};

}  // namespace clferry
