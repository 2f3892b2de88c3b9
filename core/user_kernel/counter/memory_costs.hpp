#pragma once

#include <array>

#include "core/user_kernel/counter/counts.hpp"

// What the simulated memories make of addresses.
namespace clferry::user {

struct RequestCost {
  std::uint64_t cost = 0;
  std::uint64_t ideal = 0;  ///< If the same bytes lay side by side.
  std::uint64_t words = 0;
  std::uint64_t crowded = 0;
};

/// Of global memory.
RequestCost sectorsOf(const MemoryRequest& request);
/// Of local memory.
RequestCost passesOf(const MemoryRequest& request);

/// A CPU's first cache, which drops the line of a set that was used longest ago.
class CacheModel {
 public:
  /// How many lines had to be fetched.
  std::uint64_t touch(std::uint64_t address, std::size_t bytes);

 private:
  std::array<std::array<std::optional<std::uint64_t>, model::cacheWays>, model::cacheSets> sets_{};
};

}  // namespace clferry::user
