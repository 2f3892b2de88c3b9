#include "ui/kernel/configuration_table.hpp"

#include <QHeaderView>
#include <QScrollBar>

#include "core/kernel/report/tuning_text.hpp"
#include "ui/widgets/appearance.hpp"
#include "ui/widgets/cell_delegate.hpp"
#include "ui/widgets/labels.hpp"

namespace clferry {
namespace {

using user::Heading;

constexpr int caseRole = Qt::UserRole;
constexpr int lengthRole = Qt::UserRole + 1;
constexpr int failedRole = Qt::UserRole + 2;

class TimeDelegate final : public CellDelegate {
 public:
  using CellDelegate::CellDelegate;

 protected:
  [[nodiscard]] Look lookOf(const QModelIndex& index, const QPalette& palette) const override {
    Look look{index.siblingAtColumn(0).data(failedRole).toBool() ? alarmText(palette)
                                                                 : palette.color(QPalette::Text)};
    if (const QVariant length = index.data(lengthRole); length.isValid())
      look.bar = CellBar{length.toDouble(), caseColour(0), "88.8 ms"};
    return look;
  }
};

void setCell(QTreeWidgetItem& row, Heading heading, std::string_view text) {
  const int column = static_cast<int>(heading);
  const bool words = heading == Heading::configuration || heading == Heading::note;
  row.setText(column, qtText(text));
  row.setData(column, Qt::TextAlignmentRole,
              QVariant::fromValue(Qt::AlignVCenter | (words ? Qt::AlignLeft : Qt::AlignRight)));
}

}  // namespace

ConfigurationTable::ConfigurationTable() {
  setObjectName("configurations");
  setAccessibleName("Configurations");
  setRootIsDecorated(false);
  setUniformRowHeights(true);
  setFrameShape(QFrame::NoFrame);
  setItemDelegate(new TimeDelegate(this));
  setColumnCount(static_cast<int>(allOf<Heading>().size()));
  header()->setStretchLastSection(false);
  header()->setSectionsMovable(false);
  for (const Heading heading : allOf<Heading>()) {
    setCell(*headerItem(), heading, name(heading));
    headerItem()->setToolTip(static_cast<int>(heading), qtText(meaningOf(heading)));
    header()->setSectionResizeMode(static_cast<int>(heading), heading == Heading::median
                                                                  ? QHeaderView::Stretch
                                                                  : QHeaderView::ResizeToContents);
  }
  hideColumn(static_cast<int>(Heading::samples));
  connect(this, &QTreeWidget::currentItemChanged, this, [this] {
    wanted_ = chosenCase();
    Q_EMIT caseChosen();
  });
}

void ConfigurationTable::forget() {
  const QSignalBlocker quiet(this);
  clear();
  wanted_.reset();
}

void ConfigurationTable::showTuning(const user::Tuning& tuning) {
  const QSignalBlocker quiet(this);
  const int scrolled = verticalScrollBar()->value();
  Millis longest{};
  for (const std::size_t index : tuning.rows) {
    if (const auto& wall = tuning.at(index).wall)
      longest = std::max(longest, wall->timing.estimate.median);
  }
  QList<QTreeWidgetItem*> rows;
  QTreeWidgetItem* chosen = nullptr;
  for (const std::size_t index : tuning.rows) {
    const Result& result = tuning.at(index);
    QTreeWidgetItem* row = rows.emplace_back(new QTreeWidgetItem);
    for (const Heading heading : allOf<Heading>()) {
      setCell(*row, heading, cellOf(tuning, index, heading));
      row->setToolTip(static_cast<int>(heading),
                      asRichText(result.reason.empty() ? result.variant : result.reason));
    }
    row->setData(0, caseRole, qulonglong{index});
    row->setData(0, failedRole, result.failed());
    if (result.wall)
      row->setData(static_cast<int>(Heading::median), lengthRole,
                   result.wall->timing.estimate.median / longest);
    if (index == wanted_.value_or(tuning.winner.value_or(tuning.baseline.value_or(0))))
      chosen = row;
  }
  clear();
  addTopLevelItems(rows);
  setCurrentItem(chosen);
  verticalScrollBar()->setValue(scrolled);
}

void ConfigurationTable::choose(std::size_t caseIndex) {
  for (int row = 0; row < topLevelItemCount(); ++row) {
    if (topLevelItem(row)->data(0, caseRole).toULongLong() == caseIndex)
      setCurrentItem(topLevelItem(row));
  }
}

std::optional<std::size_t> ConfigurationTable::chosenCase() const {
  if (currentItem() == nullptr) return std::nullopt;
  return currentItem()->data(0, caseRole).toULongLong();
}

}  // namespace clferry
