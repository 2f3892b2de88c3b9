#pragma once

#include <map>
#include <span>
#include <unordered_set>

#include "core/user_kernel/counter/memory_costs.hpp"

namespace clferry::user {

/// Adds up a launch's accesses to memory, as a GPU and as a CPU would serve them.
class MemoryTally {
 public:
  struct Key {
    std::size_t line = 0;
    Space space = Space::global;
    AccessKind kind = AccessKind::load;
    std::size_t buffer = 0;  ///< Its number within its space.

    auto operator<=>(const Key&) const = default;
  };
  using BufferNames = std::map<std::pair<Space, std::size_t>, std::string>;

  /// One work-item's, in the order in which a CPU would make them.
  void addAccess(const Key& key, std::uint64_t offset, std::size_t bytes);
  /// The same accesses, as neighbours on a GPU make them together.
  void addRequest(const Key& key, const MemoryRequest& request);
  void endGroup();
  /// The next group does not lie beside the last.
  void leap();

  [[nodiscard]] bool empty() const { return keys_.empty(); }
  void fill(LaunchCounts& counts, std::span<const SourceLine> lines,
            const BufferNames& names) const;

 private:
  using Places = std::unordered_set<std::uint64_t>;
  using Distances = std::map<std::int64_t, std::uint64_t>;

  struct OfKey {
    AccessCounts counts;
    Places used;
    std::optional<std::uint64_t> last;
    Distances strides;
    Distances steps;
    /// By cost: how many requests had it, and the fullest of them.
    std::map<std::uint64_t, std::pair<std::uint64_t, MemoryRequest>> examples;
  };

  struct OfBuffer {
    BufferCounts counts;
    Places used;
    Places read;
    Places updated;
    Places updatedInSample;
  };

  std::map<Key, OfKey> keys_;
  std::map<std::pair<Space, std::size_t>, OfBuffer> buffers_;
  CacheModel cache_;
};

}  // namespace clferry::user
