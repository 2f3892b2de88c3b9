#include <QtCharts/QLineSeries>

#include "core/base/wording.hpp"
#include "ui/charts/bar_layout.hpp"
#include "ui/charts/bar_row.hpp"
#include "ui/widgets/appearance.hpp"
#include "ui/widgets/labels.hpp"

namespace clferry {
namespace {

/// A name that would squeeze the bars has its settings on a second line if the rows have room, and
/// is cut short if it still would.
QString rowNameOf(const Plot& plot, const BarLayout& layout, std::size_t i) {
  const Bar& bar = layout.bars[i];
  QString text = qtText(layout.headings.empty() || bar.name.empty() ? bar.subject.label : bar.name);
  const QSizeF room = plot.chart->size();
  const bool tall = room.height() / plot.metrics.height() > 2.2 * (1 - layout.rows.back()) + 6;
  const qsizetype comma = text.indexOf(", ");
  if (tall && comma > 0 && plot.metrics.horizontalAdvance(text) > 0.3 * room.width())
    text[comma + 1] = '\n';
  QStringList lines = text.split('\n');
  for (QString& line : lines)
    line = plot.metrics.elidedText(line, Qt::ElideMiddle, 0.4 * room.width());
  return lines.join('\n');
}

void paintJobHeading(QPainter& painter, const Plot& plot, const BarLayout::Heading& heading) {
  constexpr double edge = 10;
  const QPointF left(edge, plot.at(0, heading.row).y());
  const double room = plot.chart->size().width() - 2 * edge;
  const QFont plain = painter.font();
  QFont bold = plain;
  bold.setWeight(QFont::DemiBold);
  const QString job = QFontMetricsF(bold).elidedText(heading.job, Qt::ElideRight, room);
  const double taken = QFontMetricsF(bold).horizontalAdvance(job) + edge;
  painter.fillRect(
      QRectF(left - QPointF(4, plot.metrics.height() / 2), QSizeF(room + 8, plot.metrics.height())),
      blend(plot.palette.color(QPalette::Text), plot.palette.color(QPalette::Base), 0.06F));
  painter.setFont(bold);
  painter.setPen(plot.palette.color(QPalette::Text));
  Plot::write(painter, left, job);
  painter.setFont(plain);
  painter.setPen(mutedText(plot.palette));
  const double scale = plot.metrics.horizontalAdvance(heading.scale);
  Plot::write(
      painter, left + QPointF(taken, 0),
      readablePart(heading.timed, plot.metrics, Qt::ElideRight, room - taken - scale - edge));
  if (taken + scale <= room) Plot::write(painter, left + QPointF(room - scale, 0), heading.scale);
}

void paintBars(QPainter& painter, const Plot& plot, const BarLayout& layout) {
  for (const BarLayout::Heading& heading : layout.headings) paintJobHeading(painter, plot, heading);
  std::size_t first = 0;
  for (std::size_t i = 0; i < layout.bars.size(); ++i) {
    paintBarRow(painter, plot, layout.axes[i], layout.rows[i], layout.bars[i]);
    if (layout.continuesCluster(i + 1)) continue;
    plot.nameRow(painter, (layout.rows[first] + layout.rows[i]) / 2, rowNameOf(plot, layout, i));
    first = i + 1;
  }
  if (layout.leftOut == 0) return;
  painter.setPen(mutedText(plot.palette));
  Plot::write(
      painter, plot.at(plot.x->min(), layout.rows.back() - 1) + QPointF(barTextGap, 0),
      "and " + qtText(countOf(layout.leftOut, "more bar")) + ", for which there is no room");
}

std::vector<Detail> tipOnBar(const Plot& plot, QPointF at, const BarLayout& layout) {
  const auto row = std::ranges::find_if(layout.rows, [&](double each) {
    return at.y() >= plot.at(0, each + 0.5).y() && at.y() < plot.at(0, each - 0.5).y();
  });
  if (row == layout.rows.end()) return {};
  const auto index = static_cast<std::size_t>(row - layout.rows.begin());
  const Bar& bar = layout.bars[index];
  const auto range = [](Interval<Millis> times) {
    return formatTime(times.low) + " to " + formatTime(times.high);
  };
  auto tip = tipOn(bar.subject);
  tip.push_back({bar.estimate ? "Median" : "Outcome", bar.text});
  if (bar.estimate && bar.estimate->interval())
    tip.push_back({"95% interval", range(*bar.estimate->interval())});
  if (!bar.timed.empty()) tip.push_back({"Timed", bar.timed});
  if (bar.firstUse > Millis()) tip.push_back({"First use", formatTime(bar.firstUse) + " of that"});
  if (bar.limit) tip.push_back({"Best copy", formatTime(*bar.limit)});
  if (!bar.spread) return tip;
  const auto nearest = std::ranges::min(bar.spread->runs, {}, [&](const Spread::Member& each) {
    return std::abs(plot.at(layout.axes[index].of(each.median), 0).x() - at.x());
  });
  tip.push_back({"Middle half", range(bar.spread->middleHalf)});
  tip.push_back({nearest.run, formatTime(nearest.median)});
  return tip;
}

Marks marksOnBars(const Plot& plot, const BarLayout& layout) {
  Marks marks;
  for (std::size_t i = 0; i < layout.bars.size(); ++i) {
    const Bar& bar = layout.bars[i];
    const auto at = [&](Millis time) {
      return plot.within(layout.axes[i].of(time), layout.rows[i]);
    };
    auto& row = marks.emplace_back();
    const Spread spread = bar.spread.value_or(Spread());
    for (const auto& run : spread.runs) row.append(at(run.median));
    std::ranges::sort(row, {}, &QPointF::x);
    if (row.isEmpty()) row.append(at(bar.estimate ? bar.estimate->median : Millis()));
  }
  return marks;
}

QString keyOf(const Bars& bars) {
  if (std::ranges::any_of(bars, [](const Bar& bar) { return bar.spread.has_value(); })) {
    return "● run   ┃ median   ▒ middle half";
  }
  const bool limits = std::ranges::any_of(
      bars, [](const Bar& bar) { return bar.limit && bar.subject.run.empty(); });
  const bool uses =
      std::ranges::any_of(bars, [](const Bar& bar) { return bar.firstUse > Millis(); });
  return QString(uses ? "█ transfer  ░ first read   " : "") + "├─┤ 95% interval" +
         (limits ? "   ▲ best copy" : "");
}

}  // namespace

Overlay plotBars(const Plot& plot, const Bars& bars) {
  if (bars.empty()) return {};
  const bool logarithmic = plot.logarithmic.value_or(false);
  // The heading, the legend and the axis take the other lines.
  const double lines = plot.chart->size().height() / plot.metrics.height() -
                       (bars.front().subject.run.empty() ? 5.5 : 6.75);
  const BarLayout layout(bars, lines / 1.05, logarithmic);
  double widest = 0;
  double widestName = 0;
  for (std::size_t i = 0; i < layout.bars.size(); ++i) {
    widestName = std::max(widestName, plot.metrics.size(0, rowNameOf(plot, layout, i)).width());
    widest = std::max(widest, plot.metrics.horizontalAdvance(qtText(layout.bars[i].text)));
  }
  plot.add(new QLineSeries);  // Qt lays axes out only for a series.
  const TimeAxis& axis = layout.axes.front();
  plot.setX(axis.scale, layout.ownScales ? "" : axis.scale.title("Median time", axis.unit.name));
  // A few bars keep to the middle, and do not swell to fill the plot.
  const double row = layout.rows.back() - (layout.leftOut > 0 ? 1 : 0);
  const double spare = 0.5 + std::max(0.0, 4 + row) / 2;
  plot.setRows({row - spare, spare});
  return {[layout](QPainter& painter, const Plot& drawn) { paintBars(painter, drawn, layout); },
          widest + barTextGap,
          keyOf(bars),
          widestName + barTextGap,
          [layout](const Plot& drawn, QPointF at) { return tipOnBar(drawn, at, layout); },
          logarithmic,
          [layout](const Plot& drawn) { return marksOnBars(drawn, layout); }};
}

}  // namespace clferry
