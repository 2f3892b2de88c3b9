#pragma once

#include <cstddef>

// The sizes in which memory is served, on the devices that clferry simulates.
namespace clferry::model {

/// A GPU runs this many neighbouring work-items in step.
inline constexpr std::size_t neighbours = 32;
/// Its global memory moves in sectors.
inline constexpr std::size_t sectorBytes = 32;
/// Its local memory serves one word from each bank in a pass.
inline constexpr std::size_t banks = 32;
inline constexpr std::size_t wordBytes = 4;

/// A CPU's first cache.
inline constexpr std::size_t cacheLineBytes = 64;
inline constexpr std::size_t cacheSets = 64;
inline constexpr std::size_t cacheWays = 8;

}  // namespace clferry::model
