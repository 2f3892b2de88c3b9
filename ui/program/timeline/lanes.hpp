#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "core/trace/index/activity.hpp"

namespace clferry {

/// A call on its thread, for as long as it counts for one part. Or its command on its queue.
struct Stretch {
  Nanos start{};
  Nanos end{};
  std::uint32_t call = 0;  ///< In `Trace::calls`.
  trace::Part part = trace::Part::host;
  bool estimated = false;
};

/// Stretches that follow one another. No question takes longer than a binary search, so the cost of
/// a picture depends on its width and not on the calls in it.
class CallLane {
 public:
  /// What fills a period.
  struct Load {
    trace::Part most = trace::Part::host;  ///< Of the parts of its stretches.
    Nanos ofMost{};
    Nanos free{};  ///< Between them.
  };

  explicit CallLane(std::string title) : title_(std::move(title)) {}

  /// What it has before the end of the last one is cut off. It lasts a nanosecond at least.
  void append(Stretch stretch);

  /// Empty for a lane that takes what overlaps in the one above.
  [[nodiscard]] const std::string& title() const { return title_; }
  [[nodiscard]] std::span<const Stretch> stretches() const { return stretches_; }
  [[nodiscard]] Nanos end() const { return stretches_.empty() ? Nanos() : stretches_.back().end; }
  /// The count of stretches, if there is none.
  [[nodiscard]] std::size_t firstEndingAfter(Nanos time) const;
  [[nodiscard]] std::size_t nearest(Nanos time) const;
  [[nodiscard]] Load loadIn(Interval<Nanos> period) const;

 private:
  using Sums = std::array<Nanos, namesOf(trace::Part{}).size()>;
  static constexpr std::size_t stride = 16;

  [[nodiscard]] Sums sumsUpTo(Nanos time) const;

  std::string title_;
  std::vector<Stretch> stretches_;
  std::vector<Sums> sums_{Sums()};  ///< Of the first 0, `stride`, 2 × `stride`, … stretches.
  Sums whole_{};
};

/// Each thread that made a call, then each queue that did a command, then the driver's threads that
/// made calls in callbacks. None is empty.
std::vector<CallLane> lanesOf(const trace::Activity& activity);

}  // namespace clferry
