#include "ui/window/side_bar.hpp"

#include <QPainter>
#include <QStyledItemDelegate>

#include "ui/widgets/appearance.hpp"
#include "ui/widgets/symbols.hpp"

namespace clferry {
namespace {

constexpr int outlineRole = Qt::UserRole;
constexpr int iconSide = 24;
constexpr int entryPadding = 10;

class EntryDelegate final : public QStyledItemDelegate {
 public:
  using QStyledItemDelegate::QStyledItemDelegate;

  [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option,
                               const QModelIndex& index) const override {
    return {option.fontMetrics.horizontalAdvance(index.data().toString()) + entryPadding,
            iconSide + option.fontMetrics.height() + 2 * entryPadding + 4};
  }

  void paint(QPainter* painter, const QStyleOptionViewItem& option,
             const QModelIndex& index) const override {
    const QPalette& palette = option.palette;
    const bool chosen = option.state.testFlag(QStyle::State_Selected);
    const QColor accent = accentText(palette);
    const QColor ink = chosen ? accent : mutedText(palette);
    const QRect entry = option.rect;
    painter->save();
    if (chosen || option.state.testFlag(QStyle::State_MouseOver))
      painter->fillRect(entry,
                        blend(accent, palette.color(QPalette::Base), chosen ? 0.14F : 0.06F));
    if (chosen) painter->fillRect(entry.x(), entry.y(), 3, entry.height(), accent);

    const QRect icon(entry.center().x() - iconSide / 2 + 1, entry.y() + entryPadding, iconSide,
                     iconSide);
    paintOutline(*painter, icon, index.data(outlineRole).toString(), ink);
    painter->setPen(ink);
    painter->drawText(entry.adjusted(2, 0, 0, -entryPadding), Qt::AlignHCenter | Qt::AlignBottom,
                      index.data().toString());
    if (!index.data(Qt::AccessibleDescriptionRole).toString().isEmpty()) {
      painter->setRenderHint(QPainter::Antialiasing);
      painter->setPen(Qt::NoPen);
      painter->setBrush(gainText(palette));
      painter->drawEllipse(icon.topRight() + QPoint(10, 2), 4, 4);
    }
    painter->restore();
  }
};

}  // namespace

SideBar::SideBar() {
  setObjectName("sideBar");
  setAccessibleName("Pages");
  setFrameShape(QFrame::NoFrame);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setItemDelegate(new EntryDelegate(this));
  viewport()->setAttribute(Qt::WA_Hover);
  scaleFont(*this, 0.87);
  // Ctrl and a click would leave no page chosen.
  connect(this, &QListWidget::itemSelectionChanged, this,
          [this] { currentItem()->setSelected(true); });
}

void SideBar::add(const PageInfo& page) {
  auto* entry = new QListWidgetItem(page.name, this);
  entry->setData(outlineRole, page.icon);
  entry->setToolTip(page.shortcut);
  setFixedWidth(sizeHintForColumn(0));
}

void SideBar::markRunning(int row) {
  for (int each = 0; each < count(); ++each)
    item(each)->setData(Qt::AccessibleDescriptionRole, each == row ? "Measuring" : "");
}

}  // namespace clferry
