#include "app/text_table.hpp"

#include <QString>

#include "app/output.hpp"
#include "core/files/printable.hpp"

namespace clferry {
namespace {

std::size_t characters(const std::string& text) {
  return static_cast<std::size_t>(QString::fromStdString(text).size());
}

}  // namespace

TextTable::TextTable(std::vector<Align> columns)
    : columns_(std::move(columns)), widths_(columns_.size()) {}

void TextTable::add(std::vector<std::string> cells) {
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    cells.at(i) = printable(cells.at(i));
    widths_[i] = std::max(widths_[i], characters(cells[i]));
  }
  rows_.push_back(std::move(cells));
}

std::string TextTable::line(std::size_t row) const {
  std::string joined;
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    const std::string& cell = rows_.at(row)[i];
    const std::string padding(widths_[i] - characters(cell), ' ');
    joined += (columns_[i] == Align::left ? cell + padding : padding + cell) + "  ";
  }
  return joined.substr(0, joined.find_last_not_of(' ') + 1) + '\n';
}

std::string TextTable::text() const {
  std::string lines;
  for (std::size_t row = 0; row < rows_.size(); ++row) lines += line(row);
  return lines;
}

}  // namespace clferry
