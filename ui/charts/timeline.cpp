#include "ui/charts/timeline.hpp"

#include <algorithm>
#include <cmath>

#include "ui/widgets/appearance.hpp"

namespace clferry {

void Lane::append(Stretch stretch) {
  stretch.start = std::max(stretch.start, end());
  stretch.end = std::max(stretch.end, stretch.start + Nanos(1));
  stretches_.push_back(stretch);
  whole_.at(stretch.colour) += stretch.end - stretch.start;
  if (stretches_.size() % stride == 0) sums_.push_back(whole_);
}

std::size_t Lane::firstEndingAfter(Nanos time) const {
  return static_cast<std::size_t>(std::ranges::upper_bound(stretches_, time, {}, &Stretch::end) -
                                  stretches_.begin());
}

std::size_t Lane::nearest(Nanos time) const {
  const std::size_t next = firstEndingAfter(time);
  if (next == 0) return 0;
  const bool earlier =
      next == stretches_.size() || time - stretches_[next - 1].end < stretches_[next].start - time;
  return earlier ? next - 1 : next;
}

Lane::Sums Lane::sumsUpTo(Nanos time) const {
  const std::size_t block = firstEndingAfter(time) / stride;
  Sums sums = sums_[block];
  for (const Stretch& each : stretches().subspan(block * stride)) {
    if (each.start >= time) break;
    sums.at(each.colour) += std::min(each.end, time) - each.start;
  }
  return sums;
}

Lane::Load Lane::loadIn(Interval<Nanos> period) const {
  Sums sums = sumsUpTo(period.high);
  std::ranges::transform(sums, sumsUpTo(period.low), sums.begin(), std::minus());
  const auto* most = std::ranges::max_element(sums);
  Load load{static_cast<std::size_t>(most - sums.data()), *most, period.high - period.low};
  for (const Nanos time : sums) load.free -= time;
  return load;
}

double Strip::nanosInColumn() const {
  return static_cast<double>((period.high - period.low).count()) / std::max(place.width(), 1);
}

Nanos Strip::timeAt(int x) const {
  return period.low + Nanos(std::llround((x - place.x()) * nanosInColumn()));
}

int Strip::xOf(Nanos time) const {
  const double columns = static_cast<double>((time - period.low).count()) / nanosInColumn();
  return place.x() + static_cast<int>(std::floor(std::clamp(columns, -1.0, place.width() + 1.0)));
}

QRect Strip::rectOf(const Stretch& stretch) const {
  const int x = xOf(stretch.start);
  return place & QRect(x, place.y(), std::max(1, xOf(stretch.end) - x), place.height());
}

std::optional<std::size_t> Strip::stretchAt(QPoint point, const Lane& lane) const {
  const std::size_t index = lane.nearest(timeAt(point.x()));
  const QRect box = rectOf(lane.stretches()[index]);
  if (box.isEmpty() || !box.adjusted(-3, 0, 3, 0).contains(point)) return std::nullopt;
  return index;
}

// A stretch that fills several columns is a box. Any other column has the colour of what takes most
// of its time, which may be nothing.
void Strip::paint(QPainter& painter, const Lane& lane,
                  const std::function<void(QRect, const Stretch&)>& label) const {
  constexpr int narrowestBox = 3;
  Nanos boxed{};  // The column in which a box ends is left to what follows it.
  for (int x = place.left(); x <= place.right();) {
    const Nanos from = std::max(timeAt(x), boxed);
    const Interval<Nanos> column{from, std::max(timeAt(x + 1), from + Nanos(1))};
    const std::size_t index = lane.firstEndingAfter(column.low);
    if (index == lane.stretches().size()) return;
    const Stretch& next = lane.stretches()[index];
    const int end = std::min(xOf(next.end), place.right() + 1);
    if (next.start >= column.high) {
      x = std::max(x + 1, xOf(next.start) - 1);
    } else if (end - x >= narrowestBox) {
      const QRect box(x, place.y(), end - x - 1, place.height());
      painter.fillRect(box, caseColour(next.colour));
      if (next.estimated)
        painter.fillRect(box, QBrush(QColor(255, 255, 255, 110), Qt::BDiagPattern));
      label(box, next);
      x = end;
      boxed = next.end;
    } else {
      const Lane::Load load = lane.loadIn(column);
      const int height = load.ofMost >= load.free ? place.height() : markHeight;
      painter.fillRect(x, place.bottom() + 1 - height, 1, height, caseColour(load.most));
      ++x;
    }
  }
}

}  // namespace clferry
