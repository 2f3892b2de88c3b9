#include "ui/widgets/cell_delegate.hpp"

#include <QPainter>

#include "ui/widgets/appearance.hpp"

namespace clferry {
namespace {

constexpr int cellPadding = 6;

}  // namespace

void CellDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option,
                         const QModelIndex& index) const {
  QPalette palette = option.palette;
  palette.setCurrentColorGroup(QPalette::Active);
  const Look look = lookOf(index, palette);
  const QColor text = palette.color(QPalette::Text);
  QColor ground = blend(text, palette.color(QPalette::Base), look.heading ? 0.06F : 0);
  if (option.state.testFlag(QStyle::State_Selected)) {
    const bool focused = option.widget != nullptr && option.widget->hasFocus();
    ground = blend(accentText(palette), ground, focused ? 0.25F : 0.14F);
  }

  painter->save();
  painter->fillRect(option.rect, ground);
  const QRect inside = option.rect.adjusted(cellPadding, 0, -cellPadding, 0);
  if (const auto& bar = look.bar) {
    const int figure = option.fontMetrics.horizontalAdvance(bar->widestFigure);
    QRect area = inside.adjusted(cellPadding, 5, -figure - cellPadding, -5);
    if (bar->inTrack) painter->fillRect(area, blend(text, ground, 0.12F));
    area.setWidth(std::max(2, qRound(area.width() * std::min(bar->length, 1.0))));
    painter->fillRect(area, bar->colour.isValid() ? bar->colour : blend(text, ground, 0.25F));
  }
  QFont font = option.font;
  font.setBold(look.heading);
  painter->setFont(font);
  painter->setPen(look.ink);
  const auto alignment = index.data(Qt::TextAlignmentRole).value<Qt::Alignment>();
  painter->drawText(
      inside, static_cast<int>(alignment | Qt::AlignVCenter),
      QFontMetrics(font).elidedText(index.data().toString(), Qt::ElideRight, inside.width()));
  painter->restore();
}

QSize CellDelegate::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const {
  return {option.fontMetrics.horizontalAdvance(index.data().toString()) + 2 * cellPadding + 2,
          option.fontMetrics.height() + 6};
}

}  // namespace clferry
