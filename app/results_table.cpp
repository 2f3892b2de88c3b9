#include "app/results_table.hpp"

#include <fmt/core.h>

#include "app/output.hpp"
#include "core/model/findings.hpp"
#include "core/model/result_text.hpp"
#include "core/model/sweep.hpp"

namespace clferry {
namespace {

using Row = std::array<std::string, namesOf(Column{}).size()>;
using Widths = std::array<std::size_t, namesOf(Column{}).size()>;

/// Keys stand for labels here, since they are what the user types next.
Row rowOf(const Result& result) {
  Row row;
  for (const Column column : allOf<Column>()) {
    row.at(static_cast<std::size_t>(column)) =
        printable(column == Column::route ? result.spec.benchmark.key : cellText(result, column));
  }
  return row;
}

std::size_t characters(std::string_view utf8) {
  return static_cast<std::size_t>(
      std::ranges::count_if(utf8, [](unsigned char c) { return (c & 0xc0) != 0x80; }));
}

std::string lineOf(const Row& row, const Widths& widths) {
  std::string line;
  for (std::size_t i = 0; i < row.size(); ++i) {
    const auto column = static_cast<Column>(i);
    const std::string padding(widths.at(i) - characters(row.at(i)), ' ');
    const bool words = column == Column::route || column == Column::note;
    line += (words ? row.at(i) + padding : padding + row.at(i)) + "  ";
  }
  return line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
}

std::string sweepTable(const Sweep& sweep, const Results& results, std::size_t keyWidth) {
  std::string text = fmt::format("\nAcross sizes: {}\n", printable(sweep.title));
  for (const SweptRoute& route : sweep.routes) {
    const std::string fit = describe(route, results);
    text += fmt::format("    {:<{}}  {}\n",
                        printable(results.cases[route.firstCase].spec.benchmark.key), keyWidth,
                        fit.empty() ? "no fit" : fit);
  }
  return sweep.finding.empty() ? text : text + printable(sweep.finding) + '\n';
}

}  // namespace

std::string resultsTable(const Run& run) {
  const Results results = resultsOf(run);
  Row header;
  std::ranges::copy(namesOf(Column{}), header.begin());
  std::vector<Row> rows;
  std::ranges::transform(results.cases, std::back_inserter(rows), rowOf);
  Widths widths{};
  for (std::size_t i = 0; i < widths.size(); ++i) {
    widths.at(i) = characters(header.at(i));
    for (const Row& row : rows) widths.at(i) = std::max(widths.at(i), characters(row.at(i)));
  }

  const DeviceInfo& device = run.plan().device;
  std::string text = printable(describe(run)) + '\n' +
                     printable(device.platform.name + ", driver " + device.driverVersion) + '\n';
  for (const Group& group : results.groups) {
    text += fmt::format("\n{}\n{}", printable(group.title), lineOf(header, widths));
    for (const std::size_t index : group.cases) text += lineOf(rows[index], widths);
    if (const auto finding = findingFor(group, results);
        !finding.empty() && group.role == Role::chosen) {
      text += printable(finding) + '\n';
    }
  }
  for (const Sweep& sweep : sweepsOf(results)) {
    text += sweepTable(sweep, results, widths.at(static_cast<std::size_t>(Column::route)));
  }
  const auto footnotes = footnotesOf(results);
  if (!footnotes.empty()) text += '\n';
  for (const std::string& note : footnotes) text += note + '\n';
  return text;
}

}  // namespace clferry
