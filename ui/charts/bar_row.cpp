#include "ui/charts/bar_row.hpp"

#include "ui/widgets/appearance.hpp"
#include "ui/widgets/labels.hpp"

namespace clferry {
namespace {

class BarPainter {
 public:
  BarPainter(QPainter& painter, const Plot& plot, const TimeAxis& x, double row)
      : painter_(&painter), plot_(&plot), x_(&x), row_(row), end_(at({})) {}

  void paint(const Bar& bar) {
    const Plot& plot = *plot_;
    QPainter& painter = *painter_;
    const double pitch = plot.at(0, 0).y() - plot.at(0, 1).y();
    half_ = pitch * (bar.subject.run.empty() ? 0.31 : 0.44);
    if (bar.spread) {
      paintSpread(*bar.spread, bar.estimate->median);
    } else if (bar.estimate) {
      paintBar(bar);
    }
    painter.setPen(bar.estimate ? ink() : mutedText(plot.palette));
    Plot::write(painter, end_ + QPointF(barTextGap, 0), qtText(bar.text));
  }

 private:
  [[nodiscard]] QColor ink() const { return plot_->palette.color(QPalette::Text); }
  [[nodiscard]] QPointF at(Millis time) const { return plot_->within(x_->of(time), row_); }
  [[nodiscard]] bool shows(Millis time) const {
    return plot_->shows(x_->of(time)) && x_->of(time * 0.999) < x_->scale.range.high;
  }
  [[nodiscard]] QRectF band(Millis from, Millis to) const {
    return {at(from) - QPointF(0, half_), at(to) + QPointF(0, half_)};
  }
  void reach(Millis time) { end_.setX(std::max(end_.x(), at(time).x())); }

  void paintBar(const Bar& bar) {
    const Millis whole = bar.estimate->median;
    const QColor colour = caseColour(bar.subject.colour);
    QRectF body = band({}, whole);
    body.setWidth(std::max(body.width(), 2.0));
    painter_->fillRect(body, colour);
    if (bar.firstUse > Millis() && x_->scale.kind != Scale::Kind::logarithmic) {
      painter_->fillRect(band(whole - std::min(bar.firstUse, whole), whole).adjusted(0, 1, -1, -1),
                         blend(colour, plot_->palette.color(QPalette::Base), 0.35F));
    }
    reach(bar.estimate->median);
    if (const auto interval = bar.estimate->interval()) {
      const QPointF cap(0, std::min(half_ / 2, 5.0));
      painter_->setPen(QPen(ink(), 1.2));
      painter_->drawLine(at(interval->low), at(interval->high));
      for (const Millis time : {interval->low, interval->high}) {
        if (shows(time)) painter_->drawLine(at(time) - cap, at(time) + cap);
      }
      reach(interval->high);
    }
    if (bar.limit && bar.subject.run.empty() && shows(*bar.limit)) {
      const QPointF tip = at(*bar.limit) + QPointF(0, half_ - 3);
      painter_->setPen(QPen(plot_->palette.color(QPalette::Base), 0.8));
      painter_->setBrush(ink());
      painter_->drawPolygon(QPolygonF({tip, tip + QPointF(-4.5, 7), tip + QPointF(4.5, 7)}));
      reach(*bar.limit);
    }
  }

  void paintSpread(const Spread& spread, Millis median) {
    const QColor ground = plot_->palette.color(QPalette::Base);
    painter_->fillRect(band(spread.middleHalf.low, spread.middleHalf.high),
                       blend(caseColour(0), ground, 0.25F));
    if (shows(median)) painter_->fillRect(band(median, median).adjusted(-1, 0, 1, 0), ink());
    for (const bool marked : {false, true}) {
      painter_->setPen(QPen(ground, 0.6));
      painter_->setBrush(caseColour(marked ? 1 : 0));
      // Each run keeps its own height in every row, so that equal times do not hide each other.
      for (int number = 0; const Spread::Member& member : spread.runs) {
        const QPointF shift(0, marked ? 0 : half_ * (number++ * 3 % 7 - 3) / 4);
        const double radius = marked ? 5 : 3.2;
        if (member.marked == marked && shows(member.median)) {
          painter_->drawEllipse(at(member.median) + shift, radius, radius);
        }
        reach(member.median);
      }
    }
  }

  QPainter* painter_;
  const Plot* plot_;
  const TimeAxis* x_;
  double row_;
  double half_ = 0;
  QPointF end_;
};

}  // namespace

void paintBarRow(QPainter& painter, const Plot& plot, const TimeAxis& x, double row,
                 const Bar& bar) {
  BarPainter(painter, plot, x, row).paint(bar);
}

}  // namespace clferry
