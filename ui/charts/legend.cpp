#include "ui/charts/legend.hpp"

#include <QPainter>

namespace clferry {
namespace {

constexpr int swatchSide = 10;
constexpr int swatchRoom = swatchSide + 5;
constexpr int entryGap = 14;

}  // namespace

QColor inkOn(const QColor& ground) { return ground.greenF() > 0.46F ? Qt::black : Qt::white; }

void Legend::add(const QColor& colour, const QString& text) {
  QRect place(0, 0, swatchRoom + metrics_.horizontalAdvance(text) + 1, metrics_.height() + 2);
  if (!entries_.empty()) place.moveTopLeft(entries_.back().place.topRight() + QPoint(entryGap, 0));
  if (place.right() >= width_) place.moveTo(0, height());
  entries_.push_back({colour, text, place});
}

int Legend::height() const { return entries_.empty() ? 0 : entries_.back().place.bottom() + 1; }

void Legend::paint(QPainter& painter, QPoint corner, const QPalette& palette) const {
  painter.setPen(palette.color(QPalette::Text));
  for (const Entry& entry : entries_) {
    const QRect place = entry.place.translated(corner);
    painter.fillRect(place.x(), place.y() + (place.height() - swatchSide) / 2, swatchSide,
                     swatchSide, entry.colour);
    painter.drawText(place.adjusted(swatchRoom, 0, 0, 0), Qt::AlignVCenter, entry.text);
  }
}

}  // namespace clferry
