#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/charts/chart_data.hpp"

/// The parts of a page that needs no other file, no network and no script. Each function takes
/// plain text and gives markup, unless it says otherwise.
namespace clferry::html {

std::string escaped(std::string_view text);

/// Such as a heading or a paragraph. The style sheet knows `quiet`, `finding`, `good` and `bad`.
std::string element(std::string_view tag, std::string_view text, std::string_view style = {});

struct Cell {
  std::string text;
  std::string_view style{};  ///< As for `element`, or `figure` to align it right.
};
using Row = std::vector<Cell>;

/// A row of a single cell is a heading across the table. The header may be empty.
std::string table(const Row& header, std::span<const Row> rows);

/// Names beside their values.
std::string details(std::span<const Detail> lines);

/// Each group's title, then its cases by rank, as in the window.
std::string resultsTable(const Results& results);

/// The chart as a picture inside the page; nothing if it has no content. Needs a QApplication.
std::string picture(const ChartData& chart);

/// A whole page with its style sheet, and the title as its heading. `body` is markup.
std::string page(std::string_view title, std::string_view body);

}  // namespace clferry::html
