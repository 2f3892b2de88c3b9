#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "core/base/names.hpp"

namespace clferry {

enum class Align : std::uint8_t { left, right };

/// Columns for the terminal, each as wide as its widest cell.
class TextTable {
 public:
  explicit TextTable(std::vector<Align> columns);

  /// A cell for each column.
  void add(std::vector<std::string> cells);

  [[nodiscard]] std::string line(std::size_t row) const;
  [[nodiscard]] std::string text() const;

 private:
  std::vector<Align> columns_;
  std::vector<std::size_t> widths_;
  std::vector<std::vector<std::string>> rows_;
};

/// A table whose first row names the values that are `shown`. Those in `words` are aligned left.
template <NamedEnum Heading>
TextTable tableWith(std::initializer_list<Heading> words,
                    const std::vector<Heading>& shown = allOf<Heading>()) {
  std::vector<Align> columns;
  std::vector<std::string> titles;
  for (const Heading each : shown) {
    columns.push_back(std::ranges::count(words, each) > 0 ? Align::left : Align::right);
    titles.emplace_back(name(each));
  }
  TextTable table(columns);
  table.add(titles);
  return table;
}

}  // namespace clferry
