#include "ui/results/bar_delegate.hpp"

#include <QPainter>

#include "ui/appearance.hpp"
#include "ui/results/results_model.hpp"

namespace clferry {
namespace {

constexpr int padding = 6;

QColor inkOf(const QModelIndex& index, const QPalette& palette) {
  if (const QVariant verdict = index.data(ResultsModel::verdictRole); verdict.isValid()) {
    const std::array inks{palette.color(QPalette::Text), gainText(palette), alarmText(palette),
                          mutedText(palette)};
    return inks.at(verdict.toUInt());
  }
  if (static_cast<Column>(index.column()) != Column::note) return palette.color(QPalette::Text);
  return index.data(ResultsModel::failedRole).toBool() ? alarmText(palette) : mutedText(palette);
}

}  // namespace

void BarDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option,
                        const QModelIndex& index) const {
  QPalette palette = option.palette;
  palette.setCurrentColorGroup(QPalette::Active);
  const QColor ink = palette.color(QPalette::Text);
  const QVariant caseIndex = index.data(ResultsModel::caseRole);
  QFont font = option.font;
  QColor ground = palette.color(QPalette::Base);
  Qt::Alignment alignment = Qt::AlignLeft | Qt::AlignVCenter;
  if (caseIndex.isValid()) {
    alignment = index.data(Qt::TextAlignmentRole).value<Qt::Alignment>();
  } else {
    font.setBold(true);
    ground = blend(ink, ground, 0.06F);
  }
  // A tint, since the usual solid selection would hide the bars.
  if (option.state.testFlag(QStyle::State_Selected)) {
    const bool focused = option.widget != nullptr && option.widget->hasFocus();
    ground = blend(palette.color(QPalette::Highlight), ground, focused ? 0.3F : 0.15F);
  }

  painter->save();
  painter->fillRect(option.rect, ground);
  if (const QVariant length = index.data(ResultsModel::barRole); length.isValid()) {
    const bool time = static_cast<Column>(index.column()) == Column::median;
    const int figure = option.fontMetrics.horizontalAdvance(time ? "0.000 ms" : "100%");
    QRect bar = option.rect.adjusted(2 * padding, 5, -figure - 2 * padding, -5);
    bar.setWidth(std::max(2, qRound(bar.width() * length.toDouble())));
    const QVariant colour = index.data(ResultsModel::colourRole);
    painter->fillRect(bar, colour.isValid() ? colour.value<QColor>() : blend(ink, ground, 0.25F));
  }
  const QRect inside = option.rect.adjusted(padding, 0, -padding, 0);
  painter->setFont(font);
  painter->setPen(inkOf(index, palette));
  painter->drawText(
      inside, static_cast<int>(alignment),
      QFontMetrics(font).elidedText(index.data().toString(), Qt::ElideRight, inside.width()));
  painter->restore();
}

QSize BarDelegate::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const {
  return {option.fontMetrics.horizontalAdvance(index.data().toString()) + 2 * padding + 2,
          option.fontMetrics.height() + 6};
}

}  // namespace clferry
