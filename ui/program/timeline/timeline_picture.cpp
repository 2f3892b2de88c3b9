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
constexpr int narrowestBox = 3;
/// The height of the mark in a column that is mostly free, so that a lone short call still shows.
constexpr int markHeight = 3;

/// A lane has the bar's colours. In a queue's, nothing waits.
std::string_view meaningOf(trace::Part part) {
  if (part == trace::Part::host) return "Other calls";
  return part == trace::Part::kernels ? "Kernels, and waits for them" : describe(part);
}

int widthOfTitles(std::span<const CallLane> lanes, const QFontMetrics& metrics) {
  const auto length = [](const CallLane& lane) { return lane.title().size(); };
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

TimelinePicture::TimelinePicture(const trace::Trace& trace, std::span<const CallLane> lanes,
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

double TimelinePicture::nanosInColumn() const {
  return static_cast<double>((sight_.period.high - sight_.period.low).count()) / (right_ - left_);
}

Nanos TimelinePicture::timeAt(int x) const {
  return sight_.period.low + Nanos(std::llround((x - left_) * nanosInColumn()));
}

int TimelinePicture::xOf(Nanos time) const {
  const double columns = static_cast<double>((time - sight_.period.low).count()) / nanosInColumn();
  return left_ + static_cast<int>(std::floor(std::clamp(columns, -1.0, right_ - left_ + 1.0)));
}

QRect TimelinePicture::rectOf(std::size_t lane) const {
  const int row = static_cast<int>(lane) - static_cast<int>(sight_.firstLane);
  return {left_, axisHeight() + row * laneHeight() + 3, right_ - left_, laneHeight() - 6};
}

QRect TimelinePicture::rectOf(std::size_t lane, const Stretch& stretch) const {
  const QRect whole = rectOf(lane);
  const int x = xOf(stretch.start);
  return whole & QRect(x, whole.y(), std::max(1, xOf(stretch.end) - x), whole.height());
}

void TimelinePicture::paint(QPainter& painter, int height, const QPalette& palette) const {
  const std::size_t end = std::min(lanes_.size(), sight_.firstLane + lanesIn(height));
  const QColor ground = blend(palette.color(QPalette::Text), palette.color(QPalette::Base), 0.05F);
  paintAxis(painter, rectOf(end).y(), palette);
  for (std::size_t lane = sight_.firstLane; lane < end; ++lane) {
    const QRect place = rectOf(lane);
    const QRect title(timelineMargin, place.y(), left_ - 2 * timelineMargin, place.height());
    painter.setPen(palette.color(QPalette::Text));
    painter.drawText(
        title, Qt::AlignVCenter | Qt::TextSingleLine,
        metrics_.elidedText(qtText(lanes_[lane].title()), Qt::ElideMiddle, title.width()));
    painter.fillRect(place, ground);
    paintLane(painter, lane);
  }
  legend_.paint(painter, {left_, height - legend_.height() - timelineMargin / 2}, palette);
}

void TimelinePicture::paintAxis(QPainter& painter, int bottom, const QPalette& palette) const {
  const auto first = static_cast<double>(sight_.period.low.count());
  const auto last = static_cast<double>(sight_.period.high.count());
  const double leastStep = metrics_.horizontalAdvance("000.000000 ms") * nanosInColumn();
  const auto ticks = linearScale({first, last}, std::max(leastStep, 1.0)).ticks;
  for (const Tick& tick : ticks) {
    if (tick.position < first || tick.position > last) continue;
    const int x = xOf(Nanos(std::llround(tick.position)));
    painter.setPen(blend(palette.color(QPalette::Text), palette.color(QPalette::Base), 0.25F));
    painter.drawLine(x, 6, x, bottom - 4);
    const QString label = timeOfTick(tick.position, ticks[1].position - ticks[0].position, last);
    painter.setPen(mutedText(palette));
    if (x + 4 + metrics_.horizontalAdvance(label) < sight_.width)
      painter.drawText(x + 4, 4 + metrics_.ascent(), label);
  }
}

// A call that fills several columns is a box. Any other column has the colour of what takes most of
// its time, which may be nothing.
void TimelinePicture::paintLane(QPainter& painter, std::size_t lane) const {
  const CallLane& calls = lanes_[lane];
  const QRect place = rectOf(lane);
  Nanos boxed{};  // The column in which a box ends is left to what follows it.
  for (int x = left_; x < right_;) {
    const Nanos from = std::max(timeAt(x), boxed);
    const Interval<Nanos> column{from, std::max(timeAt(x + 1), from + Nanos(1))};
    const std::size_t index = calls.firstEndingAfter(column.low);
    if (index == calls.stretches().size()) return;
    const Stretch& next = calls.stretches()[index];
    const int end = std::min(xOf(next.end), right_);
    if (next.start >= column.high) {
      x = std::max(x + 1, xOf(next.start) - 1);
    } else if (end - x >= narrowestBox) {
      paintBox(painter, {x, place.y(), end - x - 1, place.height()}, next);
      x = end;
      boxed = next.end;
    } else {
      const CallLane::Load load = calls.loadIn(column);
      const int height = load.ofMost >= load.free ? place.height() : markHeight;
      painter.fillRect(x, place.bottom() + 1 - height, 1, height, partColour(load.most));
      ++x;
    }
  }
}

void TimelinePicture::paintBox(QPainter& painter, QRect box, const Stretch& stretch) const {
  painter.fillRect(box, partColour(stretch.part));
  if (stretch.estimated)
    painter.fillRect(box, QBrush(QColor(255, 255, 255, 110), Qt::BDiagPattern));
  box.adjust(4, 0, -2, 0);
  if (box.width() < 6 * metrics_.averageCharWidth()) return;
  const trace::Call& call = trace_->calls[stretch.call];
  QString label = qtText(trace_->names.at(trace_->labelOf(call)));
  if (call.kernel == 0 && label.startsWith("cl") && metrics_.horizontalAdvance(label) > box.width())
    label = label.mid(label.startsWith("clEnqueue") ? 9 : 2);
  painter.setPen(inkOn(partColour(stretch.part)));
  painter.drawText(box, Qt::AlignVCenter | Qt::TextSingleLine,
                   metrics_.elidedText(label, Qt::ElideRight, box.width()));
}

Interval<Nanos> wholePeriod(const trace::Trace& trace, std::span<const CallLane> lanes) {
  Nanos end = std::max(trace.wall, Nanos(1000));
  for (const CallLane& lane : lanes) end = std::max(end, lane.end());
  return {Nanos(), end};
}

}  // namespace clferry
