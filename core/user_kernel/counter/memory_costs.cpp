#include "core/user_kernel/counter/memory_costs.hpp"

#include "core/base/numbers.hpp"

namespace clferry::user {
namespace {

/// The different pieces of that size which the request touches, by their numbers.
std::vector<std::uint64_t> piecesOf(const MemoryRequest& request, std::size_t size) {
  std::vector<std::uint64_t> pieces;
  for (const auto& offset : request.offsets) {
    if (!offset) continue;
    for (auto piece = *offset / size; piece * size < *offset + request.bytes; ++piece)
      pieces.push_back(piece);
  }
  std::ranges::sort(pieces);
  pieces.erase(std::ranges::unique(pieces).begin(), pieces.end());
  return pieces;
}

}  // namespace

RequestCost sectorsOf(const MemoryRequest& request) {
  return {piecesOf(request, model::sectorBytes).size(),
          divideUp(piecesOf(request, 1).size(), model::sectorBytes)};
}

RequestCost passesOf(const MemoryRequest& request) {
  const std::vector words = piecesOf(request, model::wordBytes);
  std::array<std::uint64_t, model::banks> inBank{};
  for (const std::uint64_t word : words) ++inBank.at(word % model::banks);
  RequestCost passes{std::ranges::max(inBank), divideUp(words.size(), model::banks), words.size()};
  for (const std::uint64_t count : inBank) passes.crowded += count > passes.ideal ? count : 0;
  return passes;
}

std::uint64_t CacheModel::touch(std::uint64_t address, std::size_t bytes) {
  std::uint64_t fetched = 0;
  for (auto line = address / model::cacheLineBytes; line * model::cacheLineBytes < address + bytes;
       ++line) {
    auto& ways = sets_.at(line % model::cacheSets);
    auto* found = std::ranges::find(ways, line);
    if (found == ways.end()) {
      ++fetched;
      *--found = line;
    }
    std::rotate(ways.begin(), found, found + 1);
  }
  return fetched;
}

}  // namespace clferry::user
