#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace clferry::report {

enum class Tone : std::uint8_t { plain, quiet, good, bad, answer };

enum class Content : std::uint8_t {
  figure,
  time,   ///< A figure with a bar, which is whole for the longest of its group.
  share,  ///< A figure with a bar, which is whole at 1.
  name,
  note,      ///< It may be cut short, since its tip has it all.
  sentence,  ///< It may take several lines.
  code,      ///< A line of source, whose spaces are kept. It too may be cut short.
};

struct Column {
  std::string title;
  std::string meaning{};
  Content content = Content::figure;

  [[nodiscard]] bool hasFigures() const { return content <= Content::share; }
  [[nodiscard]] bool hasBars() const { return hasFigures() && content != Content::figure; }
  bool operator==(const Column&) const = default;
};

struct BarPiece {
  double length = 0;  ///< A whole bar is 1.
  std::size_t colour = 0;
};

struct Cell {
  std::string text;
  Tone tone = Tone::plain;
  std::optional<double> bar{};
  std::string tip{};
  std::optional<std::size_t> colour{};  ///< Of its bar, as the charts number them. Else grey.
  std::vector<BarPiece> pieces{};       ///< A split bar, in place of that one.
};

struct Row {
  std::vector<Cell> cells;
  std::optional<std::size_t> subject{};  ///< What choosing it chooses, such as a case or a call.
};

struct Group {
  std::string title{};
  std::vector<Row> rows{};
  std::string remark{};  ///< What its figures show. Only the terminal has no better place for it.
};

struct Table {
  std::vector<Column> columns;  ///< With no titles, there is no header.
  std::vector<Group> groups{Group()};
  std::string note{};  ///< That there are no rows, or how many were left out.

  [[nodiscard]] bool hasHeader() const;
  [[nodiscard]] bool hasRows() const;
  /// Adds to the last group.
  void add(Row row) { groups.back().rows.push_back(std::move(row)); }
  void addTexts(std::vector<std::string> texts);
  void removeColumns(std::initializer_list<std::string_view> titles);
  void removeEmptyColumns();
};

/// Of names beside what is said of them, with no header.
inline Table twoColumns() { return {{{{}, {}, Content::name}, {{}, {}, Content::sentence}}}; }

/// All there is to a column: its heading, and how an item fills its cell.
template <class Item>
struct ColumnOf {
  Column column;
  std::function<Cell(const Item&)> cell;

  /// `fill` gives a cell, or only its text.
  template <class Fill>
  ColumnOf(Column heading, Fill fill)
      : column(std::move(heading)),
        cell([fill](const Item& item) { return Cell{std::invoke(fill, item)}; }) {}
};

template <class Item>
using Columns = std::vector<ColumnOf<Item>>;

template <class Item>
Table tableWith(const Columns<Item>& columns) {
  Table table;
  for (const auto& each : columns) table.columns.push_back(each.column);
  return table;
}

template <class Item>
Row rowOf(const Columns<Item>& columns, const Item& item, std::optional<std::size_t> subject = {}) {
  Row row{{}, subject};
  for (const auto& each : columns) row.cells.push_back(each.cell(item));
  return row;
}

}  // namespace clferry::report
