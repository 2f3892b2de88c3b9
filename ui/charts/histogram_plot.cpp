#include <QtCharts/QAreaSeries>
#include <QtCharts/QLineSeries>

#include "ui/charts/plot.hpp"
#include "ui/widgets/appearance.hpp"
#include "ui/widgets/labels.hpp"

namespace clferry {
namespace {

/// Each name takes a line of its own, since the marks can fall together.
void paintQuantiles(QPainter& painter, const Plot& plot, const Histograms& all, const TimeAxis& x) {
  const QRectF area = plot.chart->plotArea();
  double top = area.top();
  const auto mark = [&](const QString& what, Millis time, const QColor& colour) {
    if (x.of(time) >= plot.x->max() - 1e-5 || !plot.shows(x.of(time))) return;
    const double across = plot.at(x.of(time), 0).x();
    painter.setPen(QPen(colour, 1, Qt::DashLine));
    painter.drawLine(QPointF(across, top), QPointF(across, area.bottom()));
    painter.setPen(plot.palette.color(QPalette::Text));
    Plot::write(painter, {across + 5, top + plot.metrics.height() / 2},
                what + qtText(formatTime(time)));
    top += plot.metrics.height() * 1.1;
  };
  const QColor ink = plot.palette.color(QPalette::Text);
  for (const Histogram& each : all) {
    mark("median ", each.timing.estimate.median,
         all.size() == 1 ? ink : caseColour(each.subject.colour));
  }
  if (all.size() > 1) return;
  mark("p95 ", all.front().timing.p95, ink);
  mark("p99 ", all.front().timing.p99, ink);
}

std::vector<Detail> tipOnBins(const Plot& plot, QPointF at, const Histograms& all,
                              const TimeAxis& x) {
  std::vector<Detail> tip;
  for (const Histogram& each : all) {
    for (const auto& [times, samples] : each.bins) {
      if (at.x() < plot.at(x.of(times.low), 0).x() || at.x() >= plot.at(x.of(times.high), 0).x())
        continue;
      tip.push_back({seriesName(each.subject),
                     formatCount(samples) + " of " + formatCount(each.timing.samples) + " from " +
                         formatTime(times.low) + " to " + formatTime(times.high)});
    }
  }
  return tip;
}

Marks marksOnBins(const Plot& plot, const Histograms& all, const TimeAxis& x) {
  Marks marks;
  for (const Histogram& each : all) {
    auto& row = marks.emplace_back();
    for (const auto& [times, samples] : each.bins) {
      if (samples > 0) row.append(plot.at((x.of(times.low) + x.of(times.high)) / 2, plot.y->min()));
    }
  }
  return marks;
}

/// Among others it is see-through, and counts in per cent. Gives its height.
double addHistogram(const Plot& plot, const Histogram& histogram, const TimeAxis& x, bool alone) {
  const double weight = alone ? 1 : 100 / static_cast<double>(histogram.timing.samples);
  QList<QPointF> outline;
  double tallest = 1;
  for (const Histogram::Bin& bin : histogram.bins) {
    const double height = static_cast<double>(bin.samples) * weight;
    outline.append({{x.of(bin.times.low), height}, {x.of(bin.times.high), height}});
    tallest = std::max(tallest, height);
  }
  auto* series = new QAreaSeries;
  auto* upper = new QLineSeries(series);
  upper->replace(outline);
  series->setUpperSeries(upper);
  QColor colour = caseColour(histogram.subject.colour);
  series->setPen(alone ? QPen(Qt::NoPen) : QPen(colour, 1.2));
  colour.setAlphaF(alone ? 1 : 0.3F);
  series->setBrush(colour);
  plot.add(series);
  return tallest;
}

QString tailsOf(const Histograms& all) {
  std::size_t left = 0;
  std::size_t total = 0;
  Millis slowest{};
  for (const Histogram& each : all) {
    total += each.timing.samples;
    if (!each.tail) continue;
    left += each.tail->samples;
    slowest = std::max(slowest, each.tail->times.high);
  }
  if (left == 0) return {};
  return qtText("Not shown: " + formatCount(left) + " of " + formatCount(total) + ", up to " +
                formatTime(slowest));
}

}  // namespace

Overlay plotHistograms(const Plot& plot, const Histograms& histograms) {
  Interval<Millis> times{Millis::max(), {}};
  for (const Histogram& each : histograms) {
    times = {std::min(times.low, each.bins.front().times.low),
             std::max(times.high, each.bins.back().times.high)};
  }
  const bool alone = histograms.size() == 1;
  const bool logarithmic = plot.logarithmic.value_or(!alone && times.high > times.low * 8);
  const TimeUnit unit(times.high);
  const Interval<double> values{unit.of(times.low), unit.of(times.high)};
  const TimeAxis x{
      unit, logarithmic ? logScale({values.low / 1.05, values.high * 1.05}) : linearScale(values)};
  double tallest = 1;
  for (const Histogram& each : histograms) {
    tallest = std::max(tallest, addHistogram(plot, each, x, alone));
  }
  plot.setX(x.scale, x.scale.title("Wall time", unit.name));
  plot.setY(linearScale({0, tallest * 1.15}, 1),
            qtText(histograms.front().counts) + (alone ? "" : " (%)"));
  return {.paint = [=](QPainter& painter) { paintQuantiles(painter, plot, histograms, x); },
          .rightMargin = plot.metrics.horizontalAdvance(alone ? "p99 0.00 ms" : "median 0.00 ms"),
          .key = tailsOf(histograms),
          .tip = [=](QPointF at) { return tipOnBins(plot, at, histograms, x); },
          .logarithmic = logarithmic,
          .marks = [=] { return marksOnBins(plot, histograms, x); }};
}

}  // namespace clferry
