#include "ui/charts/axes.hpp"

#include <QLocale>
#include <cmath>

#include <QtCharts/QCategoryAxis>

namespace clferry {
namespace {

QString tickLabel(double value) { return QLocale(QLocale::English).toString(value, 'g', 9); }

Scale linearScaleOn(Interval<double> range) {
  Scale scale = linearScale(range);
  scale.range = range;
  std::erase_if(scale.ticks, [range](const Tick& tick) {
    return tick.position < range.low || tick.position > range.high;
  });
  return scale;
}

}  // namespace

double Scale::of(double value) const {
  const double position = kind == Kind::logarithmic ? std::log10(std::max(value, 0.0)) : value;
  return std::clamp(position, range.low, range.high);
}

Scale Scale::zoomed(Interval<double> part) const {
  if (part.high - part.low >= 1) return *this;
  const Interval<double> seen{std::lerp(range.low, range.high, part.low),
                              std::lerp(range.low, range.high, part.high)};
  if (kind == Kind::logarithmic) return logScale({std::pow(10, seen.low), std::pow(10, seen.high)});
  return kind == Kind::linear ? linearScaleOn(seen) : Scale{seen, ticks, kind};
}

QString Scale::title(const QString& quantity, const QString& unit) const {
  return quantity + " (" + unit + (kind == Kind::logarithmic ? ", log scale)" : ")");
}

Scale linearScale(Interval<double> values, double leastStep) {
  const double rough = std::max({(values.high - values.low) / 6, leastStep, 1e-9});
  const double decade = std::pow(10, std::floor(std::log10(rough)));
  double step = 10 * decade;
  for (const double factor : {5, 2, 1}) step = factor * decade >= rough ? factor * decade : step;

  const auto first = std::llround(std::floor(values.low / step));
  const auto last = std::max(std::llround(std::ceil(values.high / step)), first + 1);
  Scale scale;
  for (auto i = first; i <= last; ++i) {
    const double value = static_cast<double>(i) * step;
    scale.ticks.push_back({value, tickLabel(value)});
  }
  scale.range = {scale.ticks.front().position, scale.ticks.back().position};
  return scale;
}

Scale scaleUpTo(double end) { return linearScaleOn({0, end}); }

Scale logScale(Interval<double> values) {
  const Interval<double> logs{std::log10(values.low), std::log10(values.high)};
  const bool wide = logs.high - logs.low > 3.2;
  Scale scale{logs, {}, Scale::Kind::logarithmic};
  if (logs.high - logs.low < 0.8) {
    for (const Tick& tick : linearScaleOn(values).ticks) {
      scale.ticks.push_back({std::log10(tick.position), tick.label});
    }
    return scale;
  }
  for (auto power = std::lround(std::floor(logs.low)); std::pow(10, power) <= values.high;
       ++power) {
    for (const double factor : {1, 2, 5}) {
      const double value = factor * std::pow(10, power);
      if ((factor == 1 || !wide) && value >= values.low && value <= values.high) {
        scale.ticks.push_back({std::log10(value), tickLabel(value)});
      }
    }
  }
  return scale;
}

void setScale(QCategoryAxis& axis, const Scale& scale, const QString& title) {
  for (const QString& label : axis.categoriesLabels()) axis.remove(label);
  // Qt hides a label that sits exactly on the end of the range if rounding puts it outside.
  const double slack = (scale.range.high - scale.range.low) * 1e-6;
  axis.setRange(scale.range.low - slack, scale.range.high + slack);
  axis.setStartValue(scale.range.low - 1);
  for (const Tick& tick : scale.ticks) {
    if (tick.position >= axis.min()) axis.append(tick.label, tick.position);
  }
  // Qt does not place an axis that has no tick, and would draw its line and title in the corner.
  const bool placed = axis.count() > 0;
  axis.setLineVisible(placed);
  axis.setGridLineVisible(placed);
  axis.setTitleText(title);
  axis.setTitleVisible(placed && !title.isEmpty());
}

TimeUnit::TimeUnit(Millis longest)
    : size(longest < Millis(1) ? 0.001 : 1), name(longest < Millis(1) ? "µs" : "ms") {}

}  // namespace clferry
