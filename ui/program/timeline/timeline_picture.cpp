#include "ui/program/timeline/timeline_picture.hpp"

#include <QPainter>
#include <algorithm>
#include <cmath>

#include "ui/charts/axes.hpp"
#include "ui/widgets/appearance.hpp"
#include "ui/widgets/labels.hpp"

namespace clferry {
namespace {

constexpr int timelineMargin = 8;

/// A lane has the bar's colours. In a queue's, nothing waits.
std::string_view meaningOf(trace::Part part) {
  if (part == trace::Part::host) return "Other calls";
  return part == trace::Part::kernels ? "Kernels, and waits for them" : describe(part);
}

int widthOfTitles(std::span<const Lane> lanes, const QFontMetrics& metrics) {
  const auto length = [](const Lane& lane) { return lane.title().size(); };
  if (lanes.empty()) return 0;
  const QString longest = qtText(std::ranges::max_element(lanes, {}, length)->title());
  return metrics.horizontalAdvance(longest + "0");
}

/// In the unit that suits the last tick, with the decimals that tell one tick from the next.
QString timeOfTick(double nanos, double step, double last) {
  const int power = std::clamp(static_cast<int>(std::log10(last)) / 3 * 3, 3, 9);
  const int decimals = std::max(0, power - static_cast<int>(std::floor(std::log10(step * 1.01))));
  return QString::number(nanos / std::pow(10, power), 'f', decimals) + " " +
         qtText(names("µs", "ms", "s").at(static_cast<std::size_t>(power / 3 - 1)));
}

}  // namespace

TimelinePicture::TimelinePicture(const trace::Trace& trace, std::span<const Lane> lanes,
                                 Sight sight, const QFontMetrics& metrics)
    : trace_(&trace),
      lanes_(lanes),
      sight_(sight),
      metrics_(metrics),
      left_(std::min(widthOfTitles(lanes, metrics), sight.width / 5) + 2 * timelineMargin),
      right_(std::max(sight.width - timelineMargin, left_ + 1)),
      legend_(metrics, right_ - left_) {
  for (const trace::Part part : allOf<trace::Part>())
    legend_.add(partColour(part), qtText(meaningOf(part)));
}

int TimelinePicture::heightFor(std::size_t lanes) const {
  return axisHeight() + static_cast<int>(lanes) * laneHeight() + legend_.height() + timelineMargin;
}

std::size_t TimelinePicture::lanesIn(int height) const {
  return static_cast<std::size_t>(std::max(1, (height - heightFor(0)) / laneHeight()));
}

Strip TimelinePicture::stripOf(std::size_t lane) const {
  const int row = static_cast<int>(lane) - static_cast<int>(sight_.firstLane);
  return {{left_, axisHeight() + row * laneHeight() + 3, right_ - left_, laneHeight() - 6},
          sight_.period};
}

void TimelinePicture::paint(QPainter& painter, int height, const QPalette& palette) const {
  const std::size_t end = std::min(lanes_.size(), sight_.firstLane + lanesIn(height));
  const QColor ground = blend(palette.color(QPalette::Text), palette.color(QPalette::Base), 0.05F);
  paintAxis(painter, stripOf(end).place.y(), palette);
  for (std::size_t lane = sight_.firstLane; lane < end; ++lane) {
    const QRect place = stripOf(lane).place;
    const QRect title(timelineMargin, place.y(), left_ - 2 * timelineMargin, place.height());
    painter.setPen(palette.color(QPalette::Text));
    painter.drawText(
        title, Qt::AlignVCenter | Qt::TextSingleLine,
        metrics_.elidedText(qtText(lanes_[lane].title()), Qt::ElideMiddle, title.width()));
    painter.fillRect(place, ground);
    stripOf(lane).paint(painter, lanes_[lane], [&](QRect box, const Stretch& stretch) {
      paintLabel(painter, box, stretch);
    });
  }
  legend_.paint(painter, {left_, height - legend_.height() - timelineMargin / 2}, palette);
}

void TimelinePicture::paintAxis(QPainter& painter, int bottom, const QPalette& palette) const {
  const auto first = static_cast<double>(sight_.period.low.count());
  const auto last = static_cast<double>(sight_.period.high.count());
  const double leastStep = metrics_.horizontalAdvance("000.000000 ms") * stripOf(0).nanosInColumn();
  const auto ticks = linearScale({first, last}, std::max(leastStep, 1.0)).ticks;
  for (const Tick& tick : ticks) {
    if (tick.position < first || tick.position > last) continue;
    const int x = stripOf(0).xOf(Nanos(std::llround(tick.position)));
    painter.setPen(blend(palette.color(QPalette::Text), palette.color(QPalette::Base), 0.25F));
    painter.drawLine(x, 6, x, bottom - 4);
    const QString label = timeOfTick(tick.position, ticks[1].position - ticks[0].position, last);
    painter.setPen(mutedText(palette));
    if (x + 4 + metrics_.horizontalAdvance(label) < sight_.width)
      painter.drawText(x + 4, 4 + metrics_.ascent(), label);
  }
}

void TimelinePicture::paintLabel(QPainter& painter, QRect box, const Stretch& stretch) const {
  box.adjust(4, 0, -2, 0);
  if (box.width() < 6 * metrics_.averageCharWidth()) return;
  const trace::Call& call = trace_->calls[stretch.call];
  QString label = qtText(trace_->names.at(trace_->labelOf(call)));
  if (call.kernel == 0 && label.startsWith("cl") && metrics_.horizontalAdvance(label) > box.width())
    label = label.mid(label.startsWith("clEnqueue") ? 9 : 2);
  painter.setPen(inkOn(caseColour(stretch.colour)));
  painter.drawText(box, Qt::AlignVCenter | Qt::TextSingleLine,
                   metrics_.elidedText(label, Qt::ElideRight, box.width()));
}

Interval<Nanos> wholePeriod(const trace::Trace& trace, std::span<const Lane> lanes) {
  Nanos end = std::max(trace.wall, Nanos(1000));
  for (const Lane& lane : lanes) end = std::max(end, lane.end());
  return {Nanos(), end};
}

}  // namespace clferry
