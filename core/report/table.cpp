#include "core/report/table.hpp"

#include <algorithm>

namespace clferry::report {

bool Table::hasHeader() const {
  return std::ranges::any_of(columns, [](const Column& each) { return !each.title.empty(); });
}

bool Table::hasRows() const {
  return std::ranges::any_of(groups, [](const Group& each) { return !each.rows.empty(); });
}

void Table::addTexts(std::vector<std::string> texts) {
  Row& row = groups.back().rows.emplace_back();
  for (std::string& text : texts) row.cells.push_back({std::move(text)});
}

void Table::removeColumns(std::initializer_list<std::string_view> titles) {
  for (auto place = std::ssize(columns) - 1; place >= 0; --place) {
    if (std::ranges::count(titles, (columns.begin() + place)->title) == 0) continue;
    columns.erase(columns.begin() + place);
    for (Group& group : groups) {
      for (Row& row : group.rows) row.cells.erase(row.cells.begin() + place);
    }
  }
}

void Table::removeEmptyColumns() {
  for (std::size_t place = columns.size(); place-- > 0;) {
    const auto isEmpty = [place](const Group& group) {
      return std::ranges::all_of(
          group.rows, [place](const Row& row) { return row.cells.at(place).text.empty(); });
    };
    if (std::ranges::all_of(groups, isEmpty)) removeColumns({std::string(columns[place].title)});
  }
}

}  // namespace clferry::report
