#include "core/user_kernel/counter/block_order.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace clferry::user {
namespace {

using Blocks = std::vector<std::size_t>;

Blocks reversePostorder(std::span<const Blocks> successors) {
  Blocks order;
  std::vector<bool> seen(successors.size());
  std::vector<std::pair<std::size_t, std::size_t>> path{{0, 0}};
  seen[0] = true;
  while (!path.empty()) {
    const std::size_t block = path.back().first;
    const std::size_t edge = path.back().second++;
    if (edge == successors[block].size()) {
      order.push_back(block);
      path.pop_back();
    } else if (const std::size_t next = successors[block][edge]; !seen[next]) {
      seen[next] = true;
      path.emplace_back(next, 0);
    }
  }
  std::ranges::reverse(order);
  return order;
}

/// The head, and all that leads back to it. Blocks are numbered in reverse postorder.
std::set<std::size_t> loopAt(std::size_t head, std::span<const Blocks> predecessors) {
  std::set body{head};
  for (Blocks open = predecessors[head]; !open.empty();) {
    const std::size_t block = open.back();
    open.pop_back();
    if (block > head && body.insert(block).second)
      open.insert(open.end(), predecessors[block].begin(), predecessors[block].end());
  }
  return body;
}

}  // namespace

std::vector<OrderedBlock> orderOfBlocks(std::span<const Blocks> successors) {
  const Blocks blocks = reversePostorder(successors);
  Blocks numberOf(successors.size());
  for (std::size_t i = 0; i < blocks.size(); ++i) numberOf[blocks[i]] = i;
  std::vector<Blocks> predecessors(blocks.size());
  for (const std::size_t block : blocks) {
    for (const std::size_t next : successors[block])
      predecessors[numberOf[next]].push_back(numberOf[block]);
  }
  // A block is sorted by the heads of the loops around it, outermost first, and then by itself.
  std::vector<Blocks> keys(blocks.size());
  Blocks loopSizes;
  for (std::size_t head = 0; head < blocks.size(); ++head) {
    const std::set body = loopAt(head, predecessors);
    for (const std::size_t member : body) keys[member].push_back(head);
    loopSizes.push_back(body.size());
  }
  std::ranges::sort(keys);
  std::vector<OrderedBlock> order;
  order.reserve(keys.size());
  for (const Blocks& key : keys)
    order.push_back({blocks[key.back()], order.size() + loopSizes[key.back()] - 1});
  return order;
}

}  // namespace clferry::user
