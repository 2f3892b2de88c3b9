#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace clferry::user {

struct OrderedBlock {
  std::size_t block = 0;
  std::size_t loopEnd = 0;  ///< The last place in the order of the loop that it heads, or its own.
};

/// The blocks that can be reached from the first, in an order in which neighbours that have parted
/// meet again soonest: each comes after those that lead to it, and a loop before its exits.
std::vector<OrderedBlock> orderOfBlocks(std::span<const std::vector<std::size_t>> successors);

}  // namespace clferry::user
