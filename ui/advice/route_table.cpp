#include "ui/advice/route_table.hpp"

#include <QHeaderView>
#include <QPainter>
#include <QStyledItemDelegate>

#include "core/model/advice/advice_text.hpp"
#include "ui/appearance.hpp"
#include "ui/labels.hpp"

namespace clferry {
namespace {

using advice::Heading;

constexpr int shareRole = Qt::UserRole;

int columnOf(Heading heading) { return static_cast<int>(heading); }

/// A share is a bar in a track that stands for the whole budget.
class BudgetDelegate final : public QStyledItemDelegate {
 public:
  using QStyledItemDelegate::QStyledItemDelegate;

  void paint(QPainter* painter, const QStyleOptionViewItem& option,
             const QModelIndex& index) const override {
    QPalette palette = option.palette;
    palette.setCurrentColorGroup(QPalette::Active);
    const QColor ink = palette.color(QPalette::Text);
    QColor ground = palette.color(QPalette::Base);
    if (option.state.testFlag(QStyle::State_Selected)) {
      const bool focused = option.widget != nullptr && option.widget->hasFocus();
      ground = blend(palette.color(QPalette::Highlight), ground, focused ? 0.3F : 0.15F);
    }
    const QRect inside = option.rect.adjusted(margin, 0, -margin, 0);
    const QVariant share = index.data(shareRole);
    const bool over = share.toDouble() > 1;
    painter->save();
    painter->fillRect(option.rect, ground);
    if (share.isValid()) {
      QRect bar = inside.adjusted(0, 7, -option.fontMetrics.horizontalAdvance(" *1000%"), -7);
      painter->fillRect(bar, blend(ink, ground, 0.12F));
      bar.setWidth(std::max(2, qRound(bar.width() * std::min(share.toDouble(), 1.0))));
      painter->fillRect(bar, over ? alarmText(palette) : caseColour(0));
    }
    painter->setPen(over ? alarmText(palette) : ink);
    painter->drawText(
        inside, index.data(Qt::TextAlignmentRole).toInt(),
        option.fontMetrics.elidedText(index.data().toString(), Qt::ElideRight, inside.width()));
    painter->restore();
  }

  [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option,
                               const QModelIndex& index) const override {
    return {option.fontMetrics.horizontalAdvance(index.data().toString()) + 2 * margin + 2,
            option.fontMetrics.height() + 6};
  }

 private:
  static constexpr int margin = 6;
};

int alignmentOf(Heading heading) {
  return static_cast<int>(Qt::AlignVCenter |
                          (heading == Heading::route ? Qt::AlignLeft : Qt::AlignRight));
}

}  // namespace

RouteTable::RouteTable() {
  setObjectName("routes");
  setAccessibleName("Ranked routes");
  setRootIsDecorated(false);
  setItemDelegate(new BudgetDelegate(this));
  setColumnCount(static_cast<int>(allOf<Heading>().size()));
  header()->setStretchLastSection(false);
  header()->setSectionsMovable(false);
  for (const Heading heading : allOf<Heading>()) {
    const int column = columnOf(heading);
    const bool bar = heading == Heading::medianShare || heading == Heading::p99Share;
    headerItem()->setText(column, qtText(name(heading)));
    headerItem()->setToolTip(column, qtText(advice::meaningOf(heading)));
    headerItem()->setData(column, Qt::TextAlignmentRole, alignmentOf(heading));
    header()->setSectionResizeMode(column,
                                   bar ? QHeaderView::Stretch : QHeaderView::ResizeToContents);
  }
}

void RouteTable::showAnswer(const advice::Answer& answer) {
  clear();
  const Millis budget = answer.question.budget();
  for (const advice::Ranked& route : answer.routes) {
    auto* row = new QTreeWidgetItem(this);
    for (const Heading heading : allOf<Heading>()) {
      row->setText(columnOf(heading), qtText(advice::cellOf(route, heading, budget)));
      row->setData(columnOf(heading), Qt::TextAlignmentRole, alignmentOf(heading));
    }
    row->setToolTip(columnOf(Heading::route),
                    asRichText(route.spec.benchmark.key + ": " + route.spec.benchmark.sentence));
    row->setData(columnOf(Heading::medianShare), shareRole, route.timing.estimate.median / budget);
    row->setData(columnOf(Heading::p99Share), shareRole, route.timing.p99 / budget);
  }
  setCurrentItem(topLevelItem(0));
}

}  // namespace clferry
