#include <cmath>

#include "ui/charts/lines.hpp"
#include "ui/widgets/labels.hpp"

namespace clferry {

Overlay plotCurves(const Plot& plot, const Curves& curves) {
  Interval<Millis> times{Millis::max(), {}};
  std::size_t most = 10;
  for (const Curve& curve : curves) {
    most = std::max(most, curve.points.back().iterations);
    for (const Curve::Point& point : curve.points) {
      times = {std::min(times.low, point.mean), std::max(times.high, point.mean)};
    }
  }
  const TimeUnit unit(times.high);
  const bool logarithmic = plot.logarithmic.value_or(times.high > times.low * 8);
  const Scale y = logarithmic ? logScale({unit.of(times.low) / 1.3, unit.of(times.high) * 1.3})
                              : linearScale({0, unit.of(times.high)});
  std::vector<Line> lines;
  for (const auto& [subject, points] : curves) {
    Line& line = lines.emplace_back(Line{{}, qtText(seriesName(subject)), subject.colour});
    for (const Curve::Point& point : points) {
      line.points.append({std::log10(point.iterations), y.of(unit.of(point.mean))});
    }
  }
  Overlay overlay = plotLines(plot, lines, [curves](std::size_t line, std::size_t index) {
    const Curve::Point& point = curves[line].points[index];
    auto tip = tipOn(curves[line].subject);
    tip.push_back({"Iterations", formatCount(point.iterations)});
    tip.push_back({"Mean", formatTime(point.mean)});
    return tip;
  });
  plot.setX(logScale({1, static_cast<double>(most)}), "Iterations (log scale)");
  plot.setY(y, y.title("Mean wall time", unit.name));
  overlay.logarithmic = logarithmic;
  return overlay;
}

}  // namespace clferry
