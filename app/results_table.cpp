#include "app/results_table.hpp"

#include <ranges>

#include <fmt/core.h>

#include "app/output.hpp"
#include "core/model/changes/change_text.hpp"
#include "core/model/findings/finding_rules.hpp"
#include "core/model/findings/findings.hpp"
#include "core/model/results/result_text.hpp"
#include "core/model/results/sweep.hpp"

namespace clferry {
namespace {

using Row = std::vector<std::string>;
using Widths = std::vector<std::size_t>;

/// Keys stand for labels here, since they are what the user types next.
Row rowOf(const Result& result) {
  Row row;
  for (const Column column : allOf<Column>()) {
    row.push_back(
        printable(column == Column::route ? result.spec.benchmark.key : cellText(result, column)));
  }
  return row;
}

std::size_t characters(std::string_view utf8) {
  return static_cast<std::size_t>(
      std::ranges::count_if(utf8, [](unsigned char c) { return (c & 0xc0) != 0x80; }));
}

Widths widthsOf(const Row& header, std::span<const Row> rows) {
  Widths widths;
  for (std::size_t i = 0; i < header.size(); ++i) {
    widths.push_back(characters(header[i]));
    for (const Row& row : rows) widths[i] = std::max(widths[i], characters(row[i]));
  }
  return widths;
}

/// The last column and the one that names the row hold words. The others are aligned right.
std::string lineOf(const Row& row, const Widths& widths,
                   std::size_t naming = static_cast<std::size_t>(Column::route)) {
  std::string line;
  for (std::size_t i = 0; i < row.size(); ++i) {
    const std::string padding(widths.at(i) - characters(row.at(i)), ' ');
    const bool words = i == naming || i + 1 == row.size();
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

std::string findingsText(const Results& results, const DeviceInfo& device) {
  std::string text;
  std::size_t number = 0;
  for (const Finding& finding : rankedFindings(results, device)) {
    text += fmt::format("{:>2}  {}\n", ++number, printable(finding.text));
    for (const std::size_t index : finding.cases | std::views::take(3)) {
      text += "      " + printable(results.cases[index].spec.id()) + '\n';
    }
  }
  return text.empty() ? text : "\nFindings\n" + text;
}

}  // namespace

std::string resultsTable(const Run& run) {
  const Results results = resultsOf(run);
  constexpr auto titles = namesOf(Column{});
  const Row header(titles.begin(), titles.end());
  std::vector<Row> rows;
  std::ranges::transform(results.cases, std::back_inserter(rows), rowOf);
  const Widths widths = widthsOf(header, rows);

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
  text += findingsText(results, device);
  const auto footnotes = footnotesOf(results);
  if (!footnotes.empty()) text += '\n';
  for (const std::string& note : footnotes) text += note + '\n';
  return text;
}

std::string changesTable(const Changes& changes) {
  Row header{"Case"};
  for (const auto title : namesOf(ChangeColumn{})) header.emplace_back(title);
  std::vector<Row> rows;
  for (const Change& change : changes.cases) {
    const Case& spec = change.either().spec;
    Row& row = rows.emplace_back(
        Row{printable(spec.id()) + (spec.role == Role::reference ? " (reference)" : "")});
    for (const ChangeColumn column : allOf<ChangeColumn>())
      row.push_back(printable(cellText(change, column)));
  }
  const Widths widths = widthsOf(header, rows);
  std::string text = printable(fmt::format("“{}” against the baseline “{}”", changes.run->name,
                                           changes.baseline->name)) +
                     '\n';
  for (const std::string& caveat : caveatsOf(changes)) text += printable(caveat) + '\n';
  text += '\n' + lineOf(header, widths, 0);
  for (const Row& row : rows) text += lineOf(row, widths, 0);
  return text + printable(summaryOf(changes)) + '\n';
}

}  // namespace clferry
