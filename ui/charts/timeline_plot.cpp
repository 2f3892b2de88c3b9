#include <QtCharts/QLineSeries>

#include "core/base/wording.hpp"
#include "ui/charts/plot.hpp"
#include "ui/widgets/appearance.hpp"
#include "ui/widgets/labels.hpp"

namespace clferry {
namespace {

constexpr std::array stages{std::pair(&Phase::transfer, "upload"),
                            std::pair(&Phase::work, "kernel"),
                            std::pair(&Phase::download, "download")};

/// Blue, orange and green, which all stand out behind white numbers.
QColor stageColour(const Phase& phase) {
  if (phase == Phase::work) return caseColour(5);
  return caseColour(phase == Phase::transfer ? 0 : 2);
}

QString laneName(const Lane& lane) { return qtText(seriesName(lane.subject) + ": " + lane.queue); }

QRectF blockOf(const Plot& plot, const QueuedCommand& command, double row, const TimeUnit& unit) {
  if (unit.of(command.end) < plot.x->min() || unit.of(command.start) > plot.x->max()) return {};
  QRectF block(plot.within(unit.of(command.start), row + 0.36),
               plot.within(unit.of(command.end), row - 0.36));
  // A gap parts neighbours, and the shortest command still shows.
  block.setWidth(std::max(block.width() - 1, 1.5));
  return block;
}

std::vector<Detail> tipOnCommand(const Plot& plot, QPointF at, const Lanes& lanes,
                                 const TimeUnit& unit) {
  auto row = static_cast<double>(lanes.size());
  for (const Lane& lane : lanes) {
    --row;
    for (const QueuedCommand& command : lane.commands) {
      if (!blockOf(plot, command, row, unit).contains(at)) continue;
      auto tip = tipOn(lane.subject);
      tip.push_back({inWords(command.phase.name), "frame " + formatCount(command.frame + 1)});
      tip.push_back({"Starts at", formatTime(command.start)});
      tip.push_back({"Takes", formatTime(command.end - command.start)});
      return tip;
    }
  }
  return {};
}

Marks marksOnCommands(const Plot& plot, const Lanes& lanes, const TimeUnit& unit) {
  Marks marks;
  for (auto row = static_cast<double>(lanes.size()); const Lane& lane : lanes) {
    --row;
    auto& blocks = marks.emplace_back();
    for (const QueuedCommand& command : lane.commands)
      blocks.append(blockOf(plot, command, row, unit).center());
  }
  return marks;
}

void paintLane(QPainter& painter, const Plot& plot, const Lane& lane, double row,
               const TimeUnit& unit) {
  plot.nameRow(painter, row, laneName(lane));
  painter.setPen(Qt::white);
  for (const QueuedCommand& command : lane.commands) {
    const QRectF block = blockOf(plot, command, row, unit);
    painter.fillRect(block, stageColour(command.phase));
    const QString number = QString::number(command.frame + 1);
    if (block.width() >= plot.metrics.horizontalAdvance(number))
      painter.drawText(block, Qt::AlignCenter, number);
  }
}

void paintStages(QPainter& painter, const Plot& plot) {
  QPointF at(plot.chart->size().width() - 10, 6 + plot.metrics.height() / 2);
  for (std::size_t i = stages.size(); i-- > 0;) {
    const auto [phase, word] = stages.at(i);
    at.rx() -= plot.metrics.horizontalAdvance(word);
    painter.setPen(mutedText(plot.palette));
    Plot::write(painter, at, word);
    painter.fillRect(QRectF(at + QPointF(-14, -5), QSizeF(10, 10)), stageColour(*phase));
    at.rx() -= 26;
  }
}

}  // namespace

Overlay plotTimeline(const Plot& plot, const Lanes& lanes) {
  Millis end{1e-6};
  double widest = 0;
  for (const Lane& lane : lanes) {
    widest = std::max(widest, plot.metrics.horizontalAdvance(laneName(lane)));
    for (const QueuedCommand& command : lane.commands) end = std::max<Millis>(end, command.end);
  }
  const TimeUnit unit(end);
  plot.add(new QLineSeries);  // Qt lays axes out only for a series.
  plot.setX(scaleUpTo(unit.of(end)), "Time by the event clock (" + unit.name + ")");
  const auto count = static_cast<double>(lanes.size());
  plot.setRows({std::min(-0.5, count - 5), count - 0.5});
  return {
      [lanes, unit](QPainter& painter, const Plot& drawn) {
        paintStages(painter, drawn);
        for (std::size_t i = 0; i < lanes.size(); ++i) {
          const auto row = static_cast<double>(lanes.size() - 1 - i);
          if (i > 0 && lanes[i].subject != lanes[i - 1].subject) drawn.ruleAbove(painter, row);
          paintLane(painter, drawn, lanes[i], row, unit);
        }
      },
      6,
      {},
      widest + 7,
      [lanes, unit](const Plot& drawn, QPointF at) { return tipOnCommand(drawn, at, lanes, unit); },
      {},
      [lanes, unit](const Plot& drawn) { return marksOnCommands(drawn, lanes, unit); }};
}

}  // namespace clferry
