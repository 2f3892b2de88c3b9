#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "core/base/names.hpp"
#include "core/trace/trace.hpp"

namespace clferry {

/// What the timeline tells apart by colour.
enum class Activity : std::uint8_t { building, allocating, moving, kernel, waiting, other };
constexpr auto namesOf(Activity) {
  return names("Building", "Allocating", "Moving data", "Kernels", "Waiting", "Other calls");
}

/// A call on its thread, or its command on its queue.
struct Stretch {
  Nanos start{};
  Nanos end{};
  std::uint32_t call = 0;  ///< In `Trace::calls`.
  Activity activity = Activity::other;
};

/// Stretches that follow one another. No question takes longer than a binary search, so the cost of
/// a picture depends on its width and not on the calls in it.
class CallLane {
 public:
  /// What fills a period.
  struct Load {
    Activity most = Activity::other;
    Nanos busy{};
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
  using Sums = std::array<Nanos, namesOf(Activity{}).size()>;
  static constexpr std::size_t stride = 16;

  [[nodiscard]] Sums sumsUpTo(Nanos time) const;

  std::string title_;
  std::vector<Stretch> stretches_;
  std::vector<Sums> sums_{Sums()};  ///< Of the first 0, `stride`, 2 × `stride`, … stretches.
  Sums whole_{};
};

/// Each thread that made a call, then each queue that did a command. None is empty.
std::vector<CallLane> lanesOf(const trace::Trace& trace);

}  // namespace clferry
