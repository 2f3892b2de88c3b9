#include "ui/program/totals_table.hpp"

#include <QHeaderView>
#include <QScrollBar>

#include "ui/widgets/appearance.hpp"
#include "ui/widgets/cell_delegate.hpp"
#include "ui/widgets/labels.hpp"

namespace clferry {
namespace {

constexpr int barRole = Qt::UserRole;
constexpr int callRole = Qt::UserRole + 1;

class ShareDelegate final : public CellDelegate {
 public:
  using CellDelegate::CellDelegate;

 protected:
  [[nodiscard]] Look lookOf(const QModelIndex& index, const QPalette& palette) const override {
    Look look{palette.color(QPalette::Text)};
    if (const QVariant share = index.data(barRole); share.isValid())
      look.bar = CellBar{share.toDouble(), caseColour(0), "100%", true};
    return look;
  }
};

void fill(QTreeWidgetItem& item, int column, const std::string& text) {
  item.setText(column, qtText(text));
  item.setData(
      column, Qt::TextAlignmentRole,
      QVariant::fromValue(Qt::AlignVCenter | (column == 0 ? Qt::AlignLeft : Qt::AlignRight)));
}

}  // namespace

TotalsTable::TotalsTable(const QString& title) {
  setObjectName(title.toLower());
  setAccessibleName(title);
  setRootIsDecorated(false);
  setFrameShape(QFrame::NoFrame);
  setItemDelegate(new ShareDelegate(this));
  header()->setStretchLastSection(false);
  header()->setSectionsMovable(false);
  connect(this, &QTreeWidget::currentItemChanged, this, [this](const QTreeWidgetItem* row) {
    if (row != nullptr && row->data(0, callRole).isValid())
      Q_EMIT callChosen(row->data(0, callRole).toULongLong());
  });
}

void TotalsTable::showTotals(const trace::Totals& totals) {
  const int scrolled = verticalScrollBar()->value();
  clear();
  setColumnCount(static_cast<int>(totals.headings.size()));
  for (int column = 0; const auto& heading : totals.headings) {
    fill(*headerItem(), column, heading.title);
    headerItem()->setToolTip(column, qtText(heading.meaning));
    header()->setSectionResizeMode(
        column, column == 0 ? QHeaderView::Stretch : QHeaderView::ResizeToContents);
    if (heading.hasBars) {
      header()->setSectionResizeMode(column, QHeaderView::Fixed);
      setColumnWidth(column, 9 * fontMetrics().height());
    }
    ++column;
  }
  for (const auto& row : totals.rows) {
    auto* item = new QTreeWidgetItem(this);
    for (int column = 0; const auto& cell : row.cells) {
      fill(*item, column, cell.text);
      if (cell.share) item->setData(column, barRole, *cell.share);
      ++column;
    }
    item->setToolTip(0, asRichText(row.cells.front().text));
    if (row.call) item->setData(0, callRole, qulonglong{*row.call});
  }
  if (!totals.note.empty()) {
    auto* note = new QTreeWidgetItem(this, {qtText(totals.note)});
    note->setFirstColumnSpanned(true);
    note->setFlags(Qt::ItemIsEnabled);
  }
  verticalScrollBar()->setValue(scrolled);
}

}  // namespace clferry
