#include <QtCharts/QLineSeries>

#include "core/base/wording.hpp"
#include "ui/charts/legend.hpp"
#include "ui/charts/plot.hpp"
#include "ui/charts/timeline.hpp"
#include "ui/widgets/appearance.hpp"
#include "ui/widgets/labels.hpp"

namespace clferry {
namespace {

/// Blue, orange and green, which all stand out behind white numbers.
std::uint8_t stageColour(const Phase& phase) {
  if (phase == Phase::work) return 5;
  return phase == Phase::transfer ? 0 : 2;
}

/// The queues as lanes on a plot, the first at the top.
struct QueueRows {
  [[nodiscard]] double rowOf(std::size_t i) const {
    return static_cast<double>(lanes.size() - 1 - i);
  }

  [[nodiscard]] Strip stripOf(std::size_t i) const {
    const double first = plot.x->min();
    const double last = plot.x->max();
    const QRect place =
        QRectF(plot.at(first, rowOf(i) + 0.36), plot.at(last, rowOf(i) - 0.36)).toRect();
    // A stream has so few commands that the shortest can have the whole height.
    return {
        place,
        {std::chrono::floor<Nanos>(unit.size * first), std::chrono::ceil<Nanos>(unit.size * last)},
        place.height()};
  }

  Plot plot;
  StreamQueues queues;
  std::vector<Lane> lanes;
  TimeUnit unit;
};

std::vector<Detail> tipOnCommand(const QueueRows& rows, QPointF at) {
  for (std::size_t i = 0; i < rows.lanes.size(); ++i) {
    const auto index = rows.stripOf(i).stretchAt(at.toPoint(), rows.lanes[i]);
    if (!index) continue;
    const QueuedCommand& command = rows.queues[i].commands[*index];
    auto tip = tipOn(rows.queues[i].subject);
    tip.push_back({inWords(command.phase.name), "frame " + formatCount(command.frame + 1)});
    tip.push_back({"Starts at", formatTime(command.start)});
    tip.push_back({"Takes", formatTime(command.end - command.start)});
    return tip;
  }
  return {};
}

Marks marksOnCommands(const QueueRows& rows) {
  Marks marks;
  for (std::size_t i = 0; i < rows.lanes.size(); ++i) {
    auto& boxes = marks.emplace_back();
    for (const Stretch& each : rows.lanes[i].stretches())
      boxes.append(rows.stripOf(i).rectOf(each).center());
  }
  return marks;
}

void paintQueues(QPainter& painter, const QueueRows& rows) {
  const Plot& plot = rows.plot;
  const int width = qRound(plot.chart->size().width());
  Legend legend(painter.fontMetrics(), width);
  legend.add(caseColour(stageColour(Phase::transfer)), "upload");
  legend.add(caseColour(stageColour(Phase::work)), "kernel");
  legend.add(caseColour(stageColour(Phase::download)), "download");
  legend.paint(painter, {width - 10 - legend.width(), 5}, plot.palette);
  for (std::size_t i = 0; i < rows.lanes.size(); ++i) {
    if (i > 0 && rows.queues[i].subject != rows.queues[i - 1].subject)
      plot.ruleAbove(painter, rows.rowOf(i));
    plot.nameRow(painter, rows.rowOf(i), qtText(rows.lanes[i].title()));
    painter.setPen(Qt::white);
    rows.stripOf(i).paint(painter, rows.lanes[i], [&](QRect box, const Stretch& stretch) {
      const QString frame = QString::number(stretch.call + 1);
      if (box.width() >= plot.metrics.horizontalAdvance(frame))
        painter.drawText(box, Qt::AlignCenter, frame);
    });
  }
}

}  // namespace

Overlay plotTimeline(const Plot& plot, const StreamQueues& queues) {
  std::vector<Lane> lanes;
  Millis end{};
  double widest = 0;
  for (const auto& [subject, name, commands] : queues) {
    Lane& lane = lanes.emplace_back(seriesName(subject) + "\n" + name);
    for (const QueuedCommand& each : commands)
      lane.append(
          {each.start, each.end, static_cast<std::uint32_t>(each.frame), stageColour(each.phase)});
    widest = std::max(widest, plot.metrics.size(0, qtText(lane.title())).width());
    end = std::max<Millis>(end, lane.end());
  }
  const QueueRows rows{plot, queues, lanes, TimeUnit(end)};
  plot.add(new QLineSeries);  // Qt lays axes out only for a series.
  plot.setX(scaleUpTo(rows.unit.of(end)), "Time by the event clock (" + rows.unit.name + ")");
  plot.setRows({std::min(-0.5, rows.rowOf(0) - 4), rows.rowOf(0) + 0.5});
  return {.paint = [rows](QPainter& painter) { paintQueues(painter, rows); },
          .rightMargin = 6,
          .leftMargin = widest + 7,
          .tip = [rows](QPointF at) { return tipOnCommand(rows, at); },
          .marks = [rows] { return marksOnCommands(rows); }};
}

}  // namespace clferry
