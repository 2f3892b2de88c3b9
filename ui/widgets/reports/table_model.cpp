#include "ui/widgets/reports/table_model.hpp"

#include "ui/widgets/labels.hpp"

namespace clferry {
namespace {

void scaleBars(std::vector<report::Row>& rows, std::size_t column) {
  double longest = 1e-9;
  for (const report::Row& row : rows)
    longest = std::max(longest, row.cells[column].bar.value_or(0));
  for (report::Row& row : rows) {
    if (auto& bar = row.cells[column].bar) *bar /= longest;
  }
}

}  // namespace

void TableModel::setTable(report::Table table) {
  std::vector<Line> lines;
  for (report::Group& group : table.groups) {
    for (std::size_t i = 0; i < table.columns.size(); ++i) {
      if (table.columns[i].content == report::Content::time) scaleBars(group.rows, i);
    }
    if (!group.title.empty()) lines.push_back({.text = group.title, .isTitle = true});
    for (report::Row& row : group.rows) lines.push_back({std::move(row)});
  }
  if (!table.note.empty()) lines.push_back({.text = table.note});

  // During a run only the order within groups changes, and a reset would lose the scroll position.
  const auto isRow = [](const Line& line) { return line.row.has_value(); };
  const bool sameLayout = !lines.empty() && table.columns == columns_ &&
                          std::ranges::equal(lines, lines_, {}, isRow, isRow);
  if (!sameLayout) beginResetModel();
  columns_ = std::move(table.columns);
  lines_ = std::move(lines);
  if (sameLayout) {
    Q_EMIT dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
  } else {
    endResetModel();
  }
}

const report::Cell* TableModel::cellAt(const QModelIndex& index) const {
  const auto& row = lineAt(index).row;
  return row ? &row->cells.at(static_cast<std::size_t>(index.column())) : nullptr;
}

std::optional<std::size_t> TableModel::subjectAt(const QModelIndex& index) const {
  return index.isValid() && lineAt(index).row ? lineAt(index).row->subject : std::nullopt;
}

QModelIndex TableModel::indexOf(std::size_t subject) const {
  const auto found = std::ranges::find_if(
      lines_, [&](const Line& line) { return line.row && line.row->subject == subject; });
  return index(static_cast<int>(found - lines_.begin()), 0);
}

int TableModel::rowCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : static_cast<int>(lines_.size());
}

int TableModel::columnCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : static_cast<int>(columns_.size());
}

QVariant TableModel::data(const QModelIndex& index, int role) const {
  if (!index.isValid()) return {};
  const report::Cell* cell = cellAt(index);
  if (cell == nullptr) {
    const bool shown = role == Qt::DisplayRole || role == Qt::ToolTipRole;
    if (!shown || index.column() > 0) return {};
    return role == Qt::DisplayRole ? qtText(lineAt(index).text) : asRichText(lineAt(index).text);
  }
  const bool figure = columns_.at(static_cast<std::size_t>(index.column())).hasFigures();
  const std::string& tip = cell->tip.empty() && !figure ? cell->text : cell->tip;
  switch (role) {
    case Qt::DisplayRole: return qtText(cell->text);
    case Qt::TextAlignmentRole: return headerData(index.column(), Qt::Horizontal, role);
    case Qt::ToolTipRole: return tip.empty() ? QVariant() : asRichText(tip);
    default: return {};
  }
}

QVariant TableModel::headerData(int section, Qt::Orientation orientation, int role) const {
  if (orientation != Qt::Horizontal || section < 0 || section >= columnCount()) return {};
  const report::Column& column = columns_[static_cast<std::size_t>(section)];
  switch (role) {
    case Qt::DisplayRole: return qtText(column.title);
    case Qt::ToolTipRole: return column.meaning.empty() ? QVariant() : asRichText(column.meaning);
    case Qt::TextAlignmentRole:
      return QVariant::fromValue((column.hasFigures() ? Qt::AlignRight : Qt::AlignLeft) |
                                 Qt::AlignVCenter);
    default: return {};
  }
}

Qt::ItemFlags TableModel::flags(const QModelIndex& index) const {
  return index.isValid() && lineAt(index).row ? Qt::ItemIsEnabled | Qt::ItemIsSelectable
                                              : Qt::NoItemFlags;
}

}  // namespace clferry
