#pragma once

#include "ui/charts/legend.hpp"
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
  TimelinePicture(const trace::Trace& trace, std::span<const Lane> lanes, Sight sight,
                  const QFontMetrics& metrics);

  void paint(QPainter& painter, int height, const QPalette& palette) const;

  [[nodiscard]] int heightFor(std::size_t lanes) const;
  [[nodiscard]] std::size_t lanesIn(int height) const;
  [[nodiscard]] Strip stripOf(std::size_t lane) const;
  [[nodiscard]] Nanos timeAt(int x) const { return stripOf(0).timeAt(x); }

 private:
  [[nodiscard]] int axisHeight() const { return metrics_.height() + 8; }
  [[nodiscard]] int laneHeight() const { return metrics_.height() + 14; }
  void paintAxis(QPainter& painter, int bottom, const QPalette& palette) const;
  void paintLabel(QPainter& painter, QRect box, const Stretch& stretch) const;

  const trace::Trace* trace_;
  std::span<const Lane> lanes_;
  Sight sight_;
  QFontMetrics metrics_;
  int left_;
  int right_;
  Legend legend_;
};

/// From the program's start to its end, or to the end of the last command if that is later.
Interval<Nanos> wholePeriod(const trace::Trace& trace, std::span<const Lane> lanes);

}  // namespace clferry
