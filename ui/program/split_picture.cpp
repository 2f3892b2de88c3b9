#include "ui/program/split_picture.hpp"

#include <QPainter>
#include <algorithm>

#include "ui/program/timeline/lanes.hpp"
#include "ui/widgets/labels.hpp"

namespace clferry {
namespace {

double shareOfWall(Millis time, const trace::Report& report) {
  return report.wall > Millis() ? time / report.wall : 0;
}

}  // namespace

SplitPicture::SplitPicture(const trace::Report& report, const trace::Report* baseline,
                           const QFontMetrics& metrics, int width)
    : report_(&report),
      baseline_(baseline),
      metrics_(metrics),
      width_(width),
      legend_(metrics, width) {
  for (const auto& [part, time] : report.split) {
    if (isWorthNaming(part, report) || (baseline != nullptr && isWorthNaming(part, *baseline)))
      legend_.add(partColour(part), qtText(describe(part)) + " " + qtText(formatTime(time)));
  }
}

void SplitPicture::paint(QPainter& painter, const QPalette& palette) const {
  legend_.paint(painter, {0, legendTop()}, palette);
  QRect row(0, 0, width_, rowHeight() - 4);
  if (baseline_ == nullptr) return paintParts(painter, *report_, row);

  const int names = metrics_.horizontalAdvance("Before  ");
  const int room = width_ - names - metrics_.horizontalAdvance("  0000 ms");
  const Millis longest = std::max({report_->wall, baseline_->wall, Millis(Nanos(1))});
  for (const auto& [title, report] :
       {std::pair("Before", baseline_), std::pair("After", report_)}) {
    const QRect bar(names, row.y(), qRound(room * (report->wall / longest)), row.height());
    paintParts(painter, *report, bar);
    painter.setPen(palette.color(QPalette::Text));
    painter.drawText(row, Qt::AlignVCenter, title);
    painter.drawText(row.adjusted(bar.right() + 6, 0, 0, 0), Qt::AlignVCenter,
                     qtText(formatTime(report->wall)));
    row.translate(0, rowHeight());
  }
}

void SplitPicture::paintParts(QPainter& painter, const trace::Report& report, QRect bar) const {
  const auto edgeAt = [&](Millis time) {
    return bar.x() + qRound(bar.width() * shareOfWall(time, report));
  };
  Millis before{};
  for (const auto& [part, time] : report.split) {
    const int left = edgeAt(before);
    before += time;
    const int length = edgeAt(before) - left;
    const QRect piece(left, bar.y(), length > 2 ? length - 1 : length, bar.height());
    painter.fillRect(piece, partColour(part));
    painter.setPen(inkOn(partColour(part)));
    const QString share = qtText(formatPercent(shareOfWall(time, report)));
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
                     formatTime(time) + ", " + formatPercent(shareOfWall(time, report))});
  }
  return parts;
}

}  // namespace clferry
