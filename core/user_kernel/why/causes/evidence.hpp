#pragma once

#include <functional>

#include "core/user_kernel/why/causes/cause.hpp"

namespace clferry::user {

/// Zero where the second is.
double ratioOf(std::uint64_t count, std::uint64_t per);
std::uint64_t roundedRatio(std::uint64_t count, std::uint64_t per);

/// One launch's counts, as the rules ask for them.
struct Evidence {
  const LaunchCounts& counts;
  const KernelFacts& facts;

  [[nodiscard]] std::uint64_t items() const;
  [[nodiscard]] std::uint64_t groupItems() const;
  [[nodiscard]] std::uint64_t slots() const;
  /// Those that go in step, in the sample.
  [[nodiscard]] std::uint64_t setsOfNeighbours() const;
  [[nodiscard]] double perItem(std::uint64_t count) const;
  /// Of all accesses to that memory.
  [[nodiscard]] std::uint64_t sum(Space space, std::uint64_t AccessCounts::* count) const;
  /// Of the buffer's accesses of that kind, the one with the highest count. Null if there is none.
  [[nodiscard]] const AccessCounts* busiest(const BufferCounts& buffer, AccessKind kind) const;

  /// Whether that is one or a few rows of a buffer.
  [[nodiscard]] bool isRows(std::int64_t bytes) const;
  /// Whether it goes down a column while another access of the other kind goes along a row.
  [[nodiscard]] bool turnsTheFrame(const AccessCounts& access) const;
};

using KernelCauses = std::vector<KernelCause>;
using CauseRule = void (*)(const Evidence&, KernelCauses&);

/// The largest of each kind at each line, weighed over the whole launches.
KernelCauses applyRules(std::span<const CauseRule> rules, std::span<const LaunchCounts> launches,
                        const KernelFacts& facts);

/// "Line 5 writes"
std::string lineDoes(const AccessCounts& access);
/// From resources/why.
std::string whyResource(std::string_view name);

}  // namespace clferry::user
