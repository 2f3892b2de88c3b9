#pragma once

#include <map>
#include <vector>

#include "core/model/names.hpp"
#include "core/model/units.hpp"

namespace clferry {

/// The parts of a step, in the order in which they happen.
enum class Phase : std::uint8_t { readBack, allocate, fill, transfer, work, firstUse, release };
constexpr auto namesOf(Phase) {
  return names("read-back", "allocate", "fill", "transfer", "work", "first-use", "release");
}

/// "First use"
std::string_view describe(Phase phase);

/// The times of one step.
struct Sample {
  Nanos wall{};
  Nanos device{};  ///< By the event clock. Zero where the step has no usable event.
  std::array<Nanos, namesOf(Phase{}).size()> phases{};  ///< By the wall clock; they sum to `wall`.

  Nanos& operator[](Phase phase) { return phases.at(static_cast<std::size_t>(phase)); }
  Nanos operator[](Phase phase) const { return phases.at(static_cast<std::size_t>(phase)); }
};

/// Samples in columns. A column is as long as `wall`, or absent if it would hold only zeroes.
struct Samples {
  std::vector<Nanos> wall;
  std::vector<Nanos> device;
  std::map<Phase, std::vector<Nanos>> phases;

  [[nodiscard]] std::size_t size() const { return wall.size(); }
  [[nodiscard]] bool empty() const { return wall.empty(); }
  /// Whether every column is as long as it should be, and no time is negative.
  [[nodiscard]] bool wellFormed() const;
  [[nodiscard]] Sample at(std::size_t index) const;

  void append(const Sample& sample);
  void append(const Samples& more);
  bool operator==(const Samples&) const = default;
};

}  // namespace clferry
