#include "ui/advice/route_table.hpp"

#include <QHeaderView>

#include "core/advice/answer_text.hpp"
#include "ui/widgets/appearance.hpp"
#include "ui/widgets/cell_delegate.hpp"
#include "ui/widgets/labels.hpp"

namespace clferry {
namespace {

using advice::Heading;

constexpr int shareRole = Qt::UserRole;

int columnOf(Heading heading) { return static_cast<int>(heading); }

/// A share is a bar in a track that stands for the whole budget.
class BudgetDelegate final : public CellDelegate {
 public:
  using CellDelegate::CellDelegate;

 protected:
  [[nodiscard]] Look lookOf(const QModelIndex& index, const QPalette& palette) const override {
    const QVariant share = index.data(shareRole);
    const bool over = share.toDouble() > 1;
    Look look{over ? alarmText(palette) : palette.color(QPalette::Text)};
    if (share.isValid())
      look.bar = CellBar{share.toDouble(), over ? look.ink : caseColour(0), "*1000%", true};
    return look;
  }
};

QVariant alignmentOf(Heading heading) {
  return QVariant::fromValue(Qt::AlignVCenter |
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
  for (const Heading heading : allOf<Heading>())
    setColumnHidden(columnOf(heading),
                    std::ranges::count(headingsFor(answer.question), heading) == 0);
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
