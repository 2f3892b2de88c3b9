#pragma once

#include <map>
#include <vector>

#include "core/base/units.hpp"
#include "core/run/phase.hpp"

namespace clferry {

/// One command of a stream, by the event clock, counted from the stream's first.
struct QueuedCommand {
  std::string queue;
  Phase phase = Phase::transfer;  ///< `transfer` is the way up.
  std::size_t frame = 0;
  Nanos start{};
  Nanos end{};
};

/// The times of one step.
struct Sample {
  Nanos wall{};
  Nanos device{};  ///< By the event clock. Zero where the step has no usable event.
  std::map<Phase, Nanos> phases{};  ///< By the wall clock; they sum to `wall`.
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
