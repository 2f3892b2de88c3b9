#pragma once

#include "core/trace/index/activity.hpp"

namespace clferry::trace {

/// The outermost part of a program that repeats.
struct Loop {
  std::size_t iterations = 0;  ///< Of all threads together.
  Span span{};                 ///< From its first command's call until its last command has ended.
  /// Some iterations that were neither among the slowest nor among the fastest.
  Spans typical{};
  Millis iteration{};              ///< Their mean. Where threads overlap, the time between two.
  std::map<Part, Millis> split{};  ///< Every part. They add up to `iteration`.
  std::vector<Place> firsts{};     ///< The call with which each iteration begins, in order.
  bool movesFrames = false;        ///< Its iterations write to a device or read from one.

  /// What it would take if each iteration were a typical one.
  [[nodiscard]] Millis steadyTime() const { return iteration * static_cast<double>(iterations); }
  [[nodiscard]] bool holds(const Call& call) const {
    return call.start >= span.low && call.start < span.high;
  }
  /// From 1, and 0 for a call before the loop.
  [[nodiscard]] std::size_t iterationAt(std::size_t call) const {
    return static_cast<std::size_t>(std::ranges::upper_bound(firsts, call) - firsts.begin());
  }
  [[nodiscard]] std::string_view noun() const { return movesFrames ? "frame" : "iteration"; }
};

/// Nothing unless some step is taken three times, over a fair part of the devices' work.
std::optional<Loop> loopOf(const Activity& activity);

}  // namespace clferry::trace
