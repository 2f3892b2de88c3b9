#include "ui/benchmarks/results/results_model.hpp"

#include "ui/widgets/appearance.hpp"
#include "ui/widgets/labels.hpp"

namespace clferry {
namespace {

QVariant alignmentOf(Column column) {
  const bool words = column == Column::route || column == Column::note;
  return QVariant::fromValue((words ? Qt::AlignLeft : Qt::AlignRight) | Qt::AlignVCenter);
}

QVariant alignmentOf(ChangeColumn column) {
  return alignmentOf(column == ChangeColumn::verdict ? Column::note : Column::median);
}

ChangeColumn changeColumnAt(int section) {
  return ResultsModel::changeColumns.at(
      static_cast<std::size_t>(section - ResultsModel::firstChangeColumn));
}

QVariant columnHeading(auto column, int role) {
  switch (role) {
    case Qt::DisplayRole: return " " + qtText(name(column)) + " ";  // As the cells are padded.
    case Qt::ToolTipRole: return asRichText(explain(column));
    case Qt::TextAlignmentRole: return alignmentOf(column);
    default: return {};
  }
}

Millis timeOf(const Result& result) {
  return result.wall ? result.wall->timing.estimate.median : Millis{};
}

QVariant barOf(const Result& result, Column column, double timeBar) {
  if (!result.wall) return {};
  if (column == Column::median) return timeBar;
  if (column == Column::limit && result.wall->limit)
    return std::min(result.wall->limit->share, 1.0);
  return {};
}

}  // namespace

void ResultsModel::setResults(Results results, std::span<const Change> changes) {
  compared_.clear();
  for (const Change& change : changes) {
    Compared& kept = compared_.emplace_back();
    std::ranges::transform(changeColumns, kept.cells.begin(),
                           [&](ChangeColumn column) { return cellText(change, column); });
    kept.note = cellText(change, ChangeColumn::note);
    kept.verdict = change.comparison.value_or(Comparison()).verdict;
  }
  std::vector<Row> rows;
  for (std::size_t group = 0; group < results.groups.size(); ++group) {
    const auto& cases = results.groups[group].cases;
    Millis slowest{1e-9};
    for (const std::size_t index : cases) slowest = std::max(slowest, timeOf(results.cases[index]));
    rows.push_back({group, std::nullopt});
    for (const std::size_t index : cases) {
      rows.push_back({group, index, timeOf(results.cases[index]) / slowest});
    }
  }
  // During a run only the order within groups changes, and a reset would lose the scroll position.
  const bool sameLayout =
      !rows.empty() && std::ranges::equal(rows, rows_, {}, &Row::group, &Row::group);
  if (!sameLayout) beginResetModel();
  results_ = std::move(results);
  rows_ = std::move(rows);
  if (sameLayout) {
    Q_EMIT dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
  } else {
    endResetModel();
  }
}

std::optional<std::size_t> ResultsModel::caseAt(int row) const {
  if (row < 0 || row >= rowCount()) return std::nullopt;
  return rows_[static_cast<std::size_t>(row)].caseIndex;
}

int ResultsModel::rowOf(std::size_t caseIndex) const {
  const auto found = std::ranges::find(rows_, std::optional(caseIndex), &Row::caseIndex);
  return found == rows_.end() ? -1 : static_cast<int>(found - rows_.begin());
}

int ResultsModel::rowCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : static_cast<int>(rows_.size());
}

int ResultsModel::columnCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : firstChangeColumn + static_cast<int>(changeColumns.size());
}

std::string ResultsModel::textOf(const Result& result, Column column) const {
  const bool noted =
      column == Column::note && !compared_.empty() && !compared_[result.caseIndex].note.empty();
  return noted ? compared_[result.caseIndex].note : cellText(result, column);
}

QVariant ResultsModel::changeData(std::size_t caseIndex, int column, int role) const {
  if (role == caseRole) return QVariant::fromValue(caseIndex);
  if (role == Qt::TextAlignmentRole) return alignmentOf(changeColumnAt(column));
  if (compared_.empty()) return {};
  const Compared& row = compared_[caseIndex];
  if (role == verdictRole && changeColumnAt(column) == ChangeColumn::verdict)
    return static_cast<int>(row.verdict);
  if (role != Qt::DisplayRole) return {};
  return qtText(row.cells.at(static_cast<std::size_t>(column - firstChangeColumn)));
}

QVariant ResultsModel::data(const QModelIndex& index, int role) const {
  if (!index.isValid()) return {};
  const Row& row = rows_.at(static_cast<std::size_t>(index.row()));
  const auto column = static_cast<Column>(index.column());
  if (!row.caseIndex) {
    const bool title = role == Qt::DisplayRole && index.column() == 0;
    return title ? qtText(headingOf(results_.groups[row.group], results_)) : QVariant();
  }
  if (index.column() >= firstChangeColumn) return changeData(*row.caseIndex, index.column(), role);
  const Result& result = results_.cases[*row.caseIndex];
  switch (role) {
    case Qt::DisplayRole: return qtText(textOf(result, column));
    case Qt::TextAlignmentRole: return alignmentOf(column);
    case Qt::ToolTipRole:
      if (column == Column::limit && result.wall && result.wall->limit)
        return asRichText(describeShare(*result.wall, results_));
      return asRichText(column == Column::note ? textOf(result, column)
                                               : result.spec.benchmark.sentence);
    case barRole: return barOf(result, column, row.timeBar);
    case caseRole: return QVariant::fromValue(result.caseIndex);
    case colourRole:
      if (column != Column::median || result.spec.role != Role::chosen) return {};
      return caseColour(result.colour);
    case failedRole: return result.failed();
    default: return {};
  }
}

QVariant ResultsModel::headerData(int section, Qt::Orientation orientation, int role) const {
  if (orientation != Qt::Horizontal || section < 0 || section >= columnCount()) return {};
  return section < firstChangeColumn ? columnHeading(static_cast<Column>(section), role)
                                     : columnHeading(changeColumnAt(section), role);
}

Qt::ItemFlags ResultsModel::flags(const QModelIndex& index) const {
  return caseAt(index.row()) ? Qt::ItemIsEnabled | Qt::ItemIsSelectable : Qt::NoItemFlags;
}

}  // namespace clferry
