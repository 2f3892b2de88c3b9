#pragma once

#include "ui/program/legend.hpp"
#include "ui/program/timeline/lanes.hpp"

namespace clferry {

/// A period of a trace: the time axis, the lanes with their titles, and the legend.
class TimelinePicture {
 public:
  /// What is in view.
  struct Sight {
    Interval<Nanos> period;
    int width = 0;
    std::size_t firstLane = 0;
  };

  /// The trace and its lanes must outlive the picture.
  TimelinePicture(const trace::Trace& trace, std::span<const CallLane> lanes, Sight sight,
                  const QFontMetrics& metrics);

  void paint(QPainter& painter, int height, const QPalette& palette) const;

  [[nodiscard]] int heightFor(std::size_t lanes) const;
  [[nodiscard]] std::size_t lanesIn(int height) const;
  /// Where the period begins, to the right of the titles.
  [[nodiscard]] int left() const { return left_; }
  [[nodiscard]] Nanos timeAt(int x) const;
  /// Just outside the picture, for a time that is far outside.
  [[nodiscard]] int xOf(Nanos time) const;
  [[nodiscard]] QRect rectOf(std::size_t lane) const;
  [[nodiscard]] QRect rectOf(std::size_t lane, const Stretch& stretch) const;

 private:
  [[nodiscard]] int axisHeight() const { return metrics_.height() + 8; }
  [[nodiscard]] int laneHeight() const { return metrics_.height() + 14; }
  [[nodiscard]] double nanosInColumn() const;
  void paintAxis(QPainter& painter, int bottom, const QPalette& palette) const;
  void paintLane(QPainter& painter, std::size_t lane) const;
  void paintBox(QPainter& painter, QRect box, const Stretch& stretch) const;

  const trace::Trace* trace_;
  std::span<const CallLane> lanes_;
  Sight sight_;
  QFontMetrics metrics_;
  int left_;
  int right_;
  Legend legend_;
};

/// From the program's start to its end, or to the end of the last command if that is later.
Interval<Nanos> wholePeriod(const trace::Trace& trace, std::span<const CallLane> lanes);

}  // namespace clferry
