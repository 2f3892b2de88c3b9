#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/trace/report.hpp"

// A report's tables as text, for the window, the terminal and the HTML page alike.
namespace clferry::trace {

struct Totals {
  struct Heading {
    std::string title;
    std::string meaning{};
    bool hasBars = false;
  };
  struct Cell {
    std::string text;
    std::optional<double> share{};  ///< The length of its bar.
  };
  struct Row {
    std::vector<Cell> cells;
    std::optional<std::size_t> call{};  ///< The longest of those that it adds up.
  };

  std::vector<Heading> headings;  ///< The first is of names, and the others are of figures.
  std::vector<Row> rows{};
  std::string note{};  ///< That there are no rows, or how many were left out.
};

Totals kernelTotals(const Report& report);
Totals transferTotals(const Report& report);
Totals callTotals(const Report& report);
Totals changeTotals(const Changes& changes);

/// What stands under a finding's title: its cause, its call site, and what to do.
std::vector<Detail> linesOf(const Finding& finding);

inline constexpr const char* noFindings = "No rule found a change that is worth making.";

}  // namespace clferry::trace
