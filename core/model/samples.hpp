#pragma once

#include <map>
#include <vector>

#include "core/model/names.hpp"
#include "core/model/units.hpp"

namespace clferry {

/// The parts of a step, in the order in which they happen.
enum class Phase : std::uint8_t {
  readBack,
  pageFaults,
  allocate,
  fill,
  transfer,
  work,
  rowPass,
  columnPass,
  transpose,
  secondRowPass,
  transposeBack,
  download,
  firstUse,
  release
};
constexpr auto namesOf(Phase) {
  return names("read-back", "page-faults", "allocate", "fill", "transfer", "work", "row-pass",
               "column-pass", "transpose", "second-row-pass", "transpose-back", "download",
               "first-use", "release");
}

/// One command of a stream, by the event clock, counted from the stream's first.
struct QueuedCommand {
  std::string queue;
  Phase phase = Phase::transfer;  ///< `transfer` is the way up.
  std::size_t frame = 0;
  Nanos start{};
  Nanos end{};
};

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
  [[nodiscard]] Samples slice(std::size_t first, std::size_t count) const;

  void append(const Sample& sample);
  void append(const Samples& more);
  bool operator==(const Samples&) const = default;
};

}  // namespace clferry
