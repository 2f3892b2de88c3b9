#pragma once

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

/// A table whose first row is the names of an enum's values. Those in `words` are aligned left.
template <NamedEnum Heading>
TextTable tableWith(std::initializer_list<Heading> words) {
  constexpr auto titles = namesOf(Heading{});
  std::vector columns(titles.size(), Align::right);
  for (const Heading each : words) columns.at(static_cast<std::size_t>(each)) = Align::left;
  TextTable table(columns);
  table.add({titles.begin(), titles.end()});
  return table;
}

}  // namespace clferry
