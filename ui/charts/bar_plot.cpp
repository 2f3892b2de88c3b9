#include <QtCharts/QLineSeries>

#include "ui/charts/bar_layout.hpp"
#include "ui/charts/bar_row.hpp"
#include "ui/widgets/appearance.hpp"
#include "ui/widgets/labels.hpp"

namespace clferry {
namespace {

constexpr double headingEdge = 10;
constexpr const char* ownScale = "own scale";

QFont boldOf(QFont font) {
  font.setWeight(QFont::DemiBold);
  return font;
}

/// What is timed stands beside its job, or under it if any heading would not fit.
int headingLinesOf(const Bars& bars, const QFont& font, double width) {
  const QFontMetricsF bold(boldOf(font));
  const QFontMetricsF plain(font);
  const auto fits = [&](const Bar& bar) {
    return bold.horizontalAdvance(qtText(bar.job)) +
               plain.horizontalAdvance(qtText(bar.timed + ownScale)) + 4 * headingEdge <=
           width;
  };
  return std::ranges::all_of(bars, fits) ? 1 : 2;
}

/// A name that would squeeze the bars is cut short.
QString rowNameOf(const Plot& plot, const Bar& bar, const BarLayout& layout) {
  const QString text =
      qtText(layout.headings.empty() || bar.name.empty() ? bar.subject.label : bar.name);
  return plot.metrics.elidedText(text, Qt::ElideMiddle, 0.45 * plot.chart->size().width());
}

void paintJobHeading(QPainter& painter, const Plot& plot, const BarLayout::Heading& heading,
                     int lines, bool hasOwnScale) {
  const double line = plot.metrics.height();
  const QRectF place(headingEdge, plot.at(0, heading.row).y() - lines * line / 2,
                     plot.chart->size().width() - 2 * headingEdge, lines * line);
  painter.fillRect(place.adjusted(-4, -1, 4, 1), blend(plot.palette.color(QPalette::Text),
                                                       plot.palette.color(QPalette::Base), 0.06F));
  painter.setPen(mutedText(plot.palette));
  if (hasOwnScale) painter.drawText(place, Qt::AlignRight, ownScale);
  const QFont plain = painter.font();
  const QFontMetricsF bold(boldOf(plain));
  const QString job = bold.elidedText(
      heading.job, Qt::ElideRight,
      place.width() - (hasOwnScale ? plot.metrics.horizontalAdvance(ownScale) + headingEdge : 0));
  painter.drawText(place.adjusted(lines > 1 ? 0 : bold.horizontalAdvance(job) + headingEdge,
                                  (lines - 1) * line, 0, 0),
                   heading.timed);
  painter.setFont(boldOf(plain));
  painter.setPen(plot.palette.color(QPalette::Text));
  painter.drawText(place, Qt::TextSingleLine, job);
  painter.setFont(plain);
}

void paintBars(QPainter& painter, const Plot& plot, const BarLayout& layout, int headingLines) {
  for (const BarLayout::Heading& heading : layout.headings)
    paintJobHeading(painter, plot, heading, headingLines, layout.ownScales);
  std::size_t first = 0;
  for (std::size_t i = 0; i < layout.bars.size(); ++i) {
    const Bar& bar = layout.bars[i];
    paintBarRow(painter, plot, layout.axes[i], layout.rows[i], bar);
    if (layout.continuesCluster(i + 1)) continue;
    if (bar.chosen) {
      painter.fillRect(QRectF(QPointF(3, plot.at(0, layout.rows[first] + 0.4).y()),
                              QPointF(6, plot.at(0, layout.rows[i] - 0.4).y())),
                       accentText(plot.palette));
    }
    plot.nameRow(painter, (layout.rows[first] + layout.rows[i]) / 2, rowNameOf(plot, bar, layout));
    first = i + 1;
  }
}

/// The count of bars, if there is none.
std::size_t barAt(const Plot& plot, QPointF at, const BarLayout& layout) {
  const auto row = std::ranges::find_if(layout.rows, [&](double each) {
    return at.y() >= plot.at(0, each + 0.5).y() && at.y() < plot.at(0, each - 0.5).y();
  });
  return static_cast<std::size_t>(row - layout.rows.begin());
}

std::vector<Detail> tipOnBar(const Plot& plot, QPointF at, const BarLayout& layout) {
  const std::size_t index = barAt(plot, at, layout);
  if (index == layout.bars.size()) return {};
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
  return QString(uses ? "■ transfer  □ first read   " : "") + "├─┤ 95% interval" +
         (limits ? "   ▲ best copy" : "");
}

}  // namespace

double linesOfBars(const ChartData& chart, const QFont& font, double width) {
  // Two charts side by side need the same room, or their text and so their scales would differ.
  double lines = 0;
  for (const Bars& bars : {std::get<Bars>(chart.content), chart.beside}) {
    const BarLayout layout({.title = {}, .subtitle = {}, .content = bars},
                           headingLinesOf(bars, font, width));
    if (!bars.empty()) lines = std::max(lines, 1 - layout.rows.back());
  }
  return lines;
}

Overlay plotBars(const Plot& plot, const ChartData& chart, const QFont& font) {
  const Bars& bars = std::get<Bars>(chart.content);
  if (bars.empty()) return {};
  const int headingLines = headingLinesOf(bars, font, plot.chart->size().width());
  const BarLayout layout(chart, headingLines);
  double widest = 0;
  double widestName = 0;
  for (const Bars* some : {&bars, &chart.beside}) {
    for (const Bar& bar : *some) {
      widestName =
          std::max(widestName, plot.metrics.horizontalAdvance(rowNameOf(plot, bar, layout)));
      widest = std::max(widest, plot.metrics.horizontalAdvance(qtText(bar.text)));
    }
  }
  plot.add(new QLineSeries);  // Qt lays axes out only for a series.
  const TimeAxis& axis = layout.axes.front();
  plot.setX(axis.scale, layout.ownScales ? "" : axis.scale.title("Median time", axis.unit.name));
  // A few bars keep to the middle, and do not swell to fill the plot.
  const double row = layout.rows.back();
  const double fewestRows =
      std::min(8.0, plot.chart->size().height() / plot.metrics.height() / 4.5);
  const double spare = 0.5 + std::max(0.0, fewestRows - 1 + row) / 2;
  plot.setRows({row - spare, spare});
  return {[=](QPainter& painter) { paintBars(painter, plot, layout, headingLines); },
          widest + barTextGap,
          keyOf(bars),
          widestName + barTextGap,
          [=](QPointF at) { return tipOnBar(plot, at, layout); },
          chart.logarithmic.value_or(false),
          [=] { return marksOnBars(plot, layout); },
          [=](QPointF at) {
            const std::size_t index = barAt(plot, at, layout);
            return index < layout.bars.size() ? layout.bars[index].caseIndex : std::nullopt;
          }};
}

}  // namespace clferry
