#pragma once

#include <QAbstractTableModel>

#include "core/analysis/changes/change_text.hpp"
#include "core/analysis/results/result_text.hpp"

namespace clferry {

/// The results as rows: each group's title, then its cases by rank. After the columns of a run
/// come those of its comparison with a baseline.
class ResultsModel : public QAbstractTableModel {
  Q_OBJECT

 public:
  /// The length of a cell's bar, from 0 to 1.
  static constexpr int barRole = Qt::UserRole;
  /// The index of the row's case. A title has none.
  static constexpr int caseRole = Qt::UserRole + 1;
  /// Whether the row's case failed.
  static constexpr int failedRole = Qt::UserRole + 2;
  /// The colour of a cell's bar, where it is that of a case in the charts.
  static constexpr int colourRole = Qt::UserRole + 3;
  /// The verdict, in its own column.
  static constexpr int verdictRole = Qt::UserRole + 4;

  static constexpr int firstChangeColumn = static_cast<int>(namesOf(Column{}).size());
  static constexpr std::array changeColumns{ChangeColumn::before, ChangeColumn::ratio,
                                            ChangeColumn::interval, ChangeColumn::verdict};

  using QAbstractTableModel::QAbstractTableModel;

  /// `changes` is empty, or starts with one for each case.
  void setResults(Results results, std::span<const Change> changes = {});
  [[nodiscard]] std::optional<std::size_t> caseAt(int row) const;
  /// -1 if there is no such case.
  [[nodiscard]] int rowOf(std::size_t caseIndex) const;

  [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
  [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
  [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
  [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation,
                                    int role) const override;
  [[nodiscard]] Qt::ItemFlags flags(const QModelIndex& index) const override;

 private:
  struct Row {
    std::size_t group = 0;
    std::optional<std::size_t> caseIndex;
    double timeBar = 0;
  };

  /// What is kept of a Change, which points into runs that may be closed.
  struct Compared {
    std::array<std::string, changeColumns.size()> cells;
    std::string note;
    Verdict verdict = Verdict::inconclusive;
  };

  [[nodiscard]] QVariant changeData(std::size_t caseIndex, int column, int role) const;
  [[nodiscard]] std::string textOf(const Result& result, Column column) const;

  std::vector<Compared> compared_;
  Results results_;
  std::vector<Row> rows_;
};

}  // namespace clferry
