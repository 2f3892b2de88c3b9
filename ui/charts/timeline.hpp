#pragma once

#include <QPainter>
#include <array>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "core/base/statistics.hpp"

// The lanes of a timeline, be it of a stream or of a traced program, and their one painter.
namespace clferry {

/// A command on its queue, or a call on its thread for as long as it keeps one colour.
struct Stretch {
  static constexpr std::size_t colours = 7;

  Nanos start{};
  Nanos end{};
  std::uint32_t call = 0;   ///< In `Trace::calls`, or the number of a stream's frame.
  std::uint8_t colour = 0;  ///< For `caseColour`, and below `colours`.
  bool estimated = false;
};

/// Stretches that follow one another. No question takes longer than a binary search, so the cost of
/// a picture depends on its width and not on the calls in it.
class Lane {
 public:
  /// What fills a period.
  struct Load {
    std::size_t most = 0;  ///< Of the colours of its stretches.
    Nanos ofMost{};
    Nanos free{};  ///< Between them.
  };

  explicit Lane(std::string title) : title_(std::move(title)) {}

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
  using Sums = std::array<Nanos, Stretch::colours>;
  static constexpr std::size_t stride = 16;

  [[nodiscard]] Sums sumsUpTo(Nanos time) const;

  std::string title_;
  std::vector<Stretch> stretches_;
  std::vector<Sums> sums_{Sums()};  ///< Of the first 0, `stride`, 2 × `stride`, … stretches.
  Sums whole_{};
};

/// Where a period of a lane is drawn.
struct Strip {
  [[nodiscard]] double nanosInColumn() const;
  [[nodiscard]] Nanos timeAt(int x) const;
  /// Just outside the strip, for a time that is far outside.
  [[nodiscard]] int xOf(Nanos time) const;
  [[nodiscard]] QRect rectOf(const Stretch& stretch) const;
  /// The one at the point, or close beside it.
  [[nodiscard]] std::optional<std::size_t> stretchAt(QPoint point, const Lane& lane) const;
  /// `label` writes in the box of each stretch that gets one.
  void paint(QPainter& painter, const Lane& lane,
             const std::function<void(QRect, const Stretch&)>& label) const;

  QRect place;
  Interval<Nanos> period;
  /// Of the mark in a column that is mostly free, so that a lone short call still shows.
  int markHeight = 3;
};

}  // namespace clferry
