#pragma once

#include <QAbstractTableModel>

#include "core/report/table.hpp"

namespace clferry {

/// A report's table as rows: each group's title and then its rows, and at last the table's note.
class TableModel : public QAbstractTableModel {
 public:
  struct Line {
    std::optional<report::Row> row{};
    std::string text{};  ///< Across all columns, in place of a row.
    bool isTitle = false;
  };

  using QAbstractTableModel::QAbstractTableModel;

  /// The bars of times become shares of their group's longest.
  void setTable(report::Table table);

  [[nodiscard]] const std::vector<report::Column>& columns() const { return columns_; }
  [[nodiscard]] const std::vector<Line>& lines() const { return lines_; }
  /// Null for a title or the note.
  [[nodiscard]] const report::Cell* cellAt(const QModelIndex& index) const;
  [[nodiscard]] std::optional<std::size_t> subjectAt(const QModelIndex& index) const;
  /// Invalid if no row has it.
  [[nodiscard]] QModelIndex indexOf(std::size_t subject) const;

  [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
  [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
  [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
  [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation,
                                    int role) const override;
  [[nodiscard]] Qt::ItemFlags flags(const QModelIndex& index) const override;

 private:
  [[nodiscard]] const Line& lineAt(const QModelIndex& index) const {
    return lines_.at(static_cast<std::size_t>(index.row()));
  }

  std::vector<report::Column> columns_;
  std::vector<Line> lines_;
};

}  // namespace clferry
