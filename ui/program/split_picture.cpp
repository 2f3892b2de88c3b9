#include "ui/program/split_picture.hpp"

#include <QPainter>
#include <algorithm>

#include "ui/program/timeline/lanes.hpp"
#include "ui/widgets/labels.hpp"

namespace clferry {
namespace {

using Row = SplitPicture::Row;

std::vector<Row> rowsOf(const trace::Report& report, const trace::Report* baseline) {
  const auto& loop = report.loop;
  const std::string each = loop ? "Each " + std::string(loop->noun()) : "";
  if (baseline != nullptr && baseline->loop && loop) {
    return {{each + " before", baseline->loop->iteration, baseline->loop->split},
            {each + " after", loop->iteration, loop->split}};
  }
  if (baseline != nullptr)
    return {{"Before", baseline->wall, baseline->split}, {"After", report.wall, report.split}};
  const Row run{"Whole run", report.wall, report.split};
  return loop ? std::vector<Row>{{each, loop->iteration, loop->split}, run} : std::vector{run};
}

}  // namespace

SplitPicture::SplitPicture(const trace::Report& report, const trace::Report* baseline,
                           const QFontMetrics& metrics, int width)
    : rows_(rowsOf(report, baseline)),
      oneScale_(baseline != nullptr),
      metrics_(metrics),
      width_(width),
      legend_(metrics, width) {
  // Beside two bars of different periods, a time would not say which it is of.
  const bool withTimes = oneScale_ || rows_.size() == 1;
  for (const auto& [part, time] : rows_.back().split) {
    if (isWorthNaming(part, report) || (baseline != nullptr && isWorthNaming(part, *baseline)))
      legend_.add(partColour(part), qtText(describe(part)) +
                                        (withTimes ? " " + qtText(formatTime(time)) : QString()));
  }
}

void SplitPicture::paint(QPainter& painter, const QPalette& palette) const {
  legend_.paint(painter, {0, legendTop()}, palette);
  QRect place(0, 0, width_, rowHeight() - 4);
  if (rows_.size() == 1) return paintParts(painter, rows_.front(), place);

  int titles = 0;
  for (const Row& row : rows_)
    titles = std::max(titles, metrics_.horizontalAdvance(qtText(row.title + "  ")));
  const int room = width_ - titles - metrics_.horizontalAdvance("  0000 ms");
  const Millis longest = std::ranges::max(rows_, {}, &Row::whole).whole;
  for (const Row& row : rows_) {
    const double share = oneScale_ ? trace::shareOf(row.whole, longest) : 1;
    const QRect bar(titles, place.y(), qRound(room * share), place.height());
    paintParts(painter, row, bar);
    painter.setPen(palette.color(QPalette::Text));
    painter.drawText(place, Qt::AlignVCenter, qtText(row.title));
    painter.drawText(place.adjusted(bar.right() + 6, 0, 0, 0), Qt::AlignVCenter,
                     qtText(formatTime(row.whole)));
    place.translate(0, rowHeight());
  }
}

void SplitPicture::paintParts(QPainter& painter, const Row& row, QRect bar) const {
  const auto edgeAt = [&](Millis time) {
    return bar.x() + qRound(bar.width() * trace::shareOf(time, row.whole));
  };
  Millis before{};
  for (const auto& [part, time] : row.split) {
    const int left = edgeAt(before);
    before += time;
    const int length = edgeAt(before) - left;
    const QRect piece(left, bar.y(), length > 2 ? length - 1 : length, bar.height());
    painter.fillRect(piece, partColour(part));
    painter.setPen(inkOn(partColour(part)));
    const QString share = qtText(formatPercent(trace::shareOf(time, row.whole)));
    for (const QString& label : {QString(qtText(describe(part)) + " " + share), share}) {
      if (metrics_.horizontalAdvance(label) + 8 > piece.width()) continue;
      painter.drawText(piece, Qt::AlignCenter, label);
      break;
    }
  }
}

std::vector<Detail> partsOf(const trace::Report& report) {
  std::vector<Detail> parts;
  parts.reserve(report.split.size());
  for (const auto& [part, time] : report.split) {
    parts.push_back({std::string(describe(part)),
                     formatTime(time) + ", " + formatPercent(trace::shareOf(time, report.wall))});
  }
  return parts;
}

}  // namespace clferry
