#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/base/memory_model.hpp"
#include "core/base/names.hpp"

// What the counter, a plugin for Oclgrind, finds in a sample of one launch's work-groups. All
// counts are sums over that sample.
namespace clferry::user {

/// Names the file to which the counter adds a line of JSON for each launch.
inline constexpr const char* countsVariable = "CLFERRY_COUNTS";

enum class Space : std::uint8_t { global, local };
constexpr auto namesOf(Space) { return names("global", "local"); }

enum class AccessKind : std::uint8_t { load, store, atomic };
constexpr auto namesOf(AccessKind) { return names("load", "store", "atomic"); }

struct SourceLine {
  std::string file;
  std::size_t line = 0;

  auto operator<=>(const SourceLine&) const = default;
};

/// What neighbouring work-items touch at one moment.
struct MemoryRequest {
  std::size_t bytes = 0;  ///< Of each.
  /// By neighbour, from the buffer's start. None for one that takes no part.
  std::vector<std::optional<std::uint64_t>> offsets{};
};

/// One line's accesses of one kind to one buffer.
struct AccessCounts {
  SourceLine at;
  Space space = Space::global;
  AccessKind kind = AccessKind::load;
  std::string buffer{};
  std::uint64_t accesses = 0;  ///< By single work-items.
  std::uint64_t bytes = 0;

  // On a GPU.
  std::uint64_t requests = 0;
  std::uint64_t cost = 0;  ///< Sectors of global memory, or passes of local memory.
  std::uint64_t ideal = 0;
  std::uint64_t words = 0;    ///< The different ones of each request to local memory.
  std::uint64_t crowded = 0;  ///< Those of them that share a bank.
  std::int64_t stride = 0;    ///< The bytes between most neighbours. Zero if there is no rule.
  MemoryRequest usual{};

  // On a CPU, where work-items run one after another.
  std::uint64_t fetchedLines = 0;
  std::uint64_t usedBytes = 0;  ///< Each counts once.
  std::uint64_t jumps = 0;      ///< Accesses that lie over a cache line from the one before.
  std::int64_t step = 0;        ///< The bytes of most jumps. Zero if there is no rule.
};

/// All lines' accesses to one buffer.
struct BufferCounts {
  std::string name;
  Space space = Space::global;
  std::uint64_t reads = 0;
  std::uint64_t broadcastReads = 0;  ///< Those in which all neighbours read one address.
  std::uint64_t placesRead = 0;      ///< Different addresses, summed over the groups.
  std::uint64_t atomics = 0;
  std::uint64_t placesUpdated = 0;          ///< The same, for atomics.
  std::uint64_t placesUpdatedInSample = 0;  ///< Each counts once, whichever groups update it.
  std::uint64_t usedBytes = 0;
};

/// A slot is the time in which a GPU does one simple instruction for all the neighbours.
struct LineCounts {
  SourceLine at;
  std::uint64_t operations = 0;  ///< Arithmetic, by single work-items.
  std::uint64_t doubleOperations = 0;
  std::uint64_t slots = 0;
  std::uint64_t waits = 0;  ///< Slots times the neighbours that sat them out for a branch here.
};

struct LaunchCounts {
  SourceLine kernel{};
  std::vector<std::size_t> range{};
  std::vector<std::size_t> local{};
  std::uint64_t groups = 0;
  std::uint64_t sampledGroups = 0;
  std::uint64_t sampledItems = 0;
  std::uint64_t barriers = 0;
  std::uint64_t imageAccesses = 0;
  /// The inner groups touched no memory, so the first was added, and the sample is no fair one.
  bool idleInside = false;
  std::vector<AccessCounts> accesses{};
  std::vector<BufferCounts> buffers{};
  std::vector<LineCounts> lines{};
  std::string failure{};  ///< Why Oclgrind gave up, if it did.
};

}  // namespace clferry::user
