#pragma once

#include <QString>
#include <vector>

#include "core/base/statistics.hpp"

class QCategoryAxis;

namespace clferry {

struct Tick {
  double position = 0;
  QString label;
};

/// A range with its ticks. On a logarithmic scale, positions are logarithms to base 10.
struct Scale {
  enum class Kind : std::uint8_t { linear, logarithmic, ownTicks };

  /// A value's position. One that is off the scale goes to the nearest end.
  [[nodiscard]] double of(double value) const;
  /// The part between two fractions of the range, with ticks that suit it.
  [[nodiscard]] Scale zoomed(Interval<double> part) const;
  /// "Rate (GB/s, log scale)"
  [[nodiscard]] QString title(const QString& quantity, const QString& unit) const;

  Interval<double> range;
  std::vector<Tick> ticks;
  Kind kind = Kind::linear;
};

/// Round ticks that enclose the values, at least `leastStep` apart.
Scale linearScale(Interval<double> values, double leastStep = 0);
/// From zero to exactly `end`.
Scale scaleUpTo(double end);
/// Ticks at 1, 2 and 5 times the powers of ten, or only at the powers over a wide range.
Scale logScale(Interval<double> values);

/// Qt's own ticks would follow the locale, and label a logarithmic axis only at whole decades.
void setScale(QCategoryAxis& axis, const Scale& scale, const QString& title);

/// The unit in which times up to `longest` read best.
struct TimeUnit {
  explicit TimeUnit(Millis longest);
  [[nodiscard]] double of(Millis time) const { return time / size; }

  Millis size;
  QString name;
};

struct TimeAxis {
  [[nodiscard]] double of(Millis time) const { return scale.of(unit.of(time)); }

  TimeUnit unit;
  Scale scale;
};

}  // namespace clferry
