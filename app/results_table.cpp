#include "app/results_table.hpp"

#include <ranges>

#include <fmt/format.h>

#include "app/output.hpp"
#include "app/text_table.hpp"
#include "core/analysis/changes/change_text.hpp"
#include "core/analysis/findings/finding_rules.hpp"
#include "core/analysis/findings/findings.hpp"
#include "core/analysis/results/result_text.hpp"
#include "core/analysis/results/sweep.hpp"
#include "core/base/wording.hpp"
#include "core/files/printable.hpp"

namespace clferry {
namespace {

/// The titles, then the cases in the plan's order. Keys stand for labels here, since they are what
/// the user types next.
TextTable casesTable(const Results& results) {
  const std::vector columns = columnsFor(results);
  TextTable table = tableWith({Column::route, Column::note}, columns);
  for (const Result& result : results.cases) {
    std::vector<std::string> row;
    for (const Column column : columns) {
      const bool byKey = column == Column::route && !result.spec.configuration;
      row.push_back(byKey ? result.spec.benchmark.key : cellText(result, column));
    }
    table.add(std::move(row));
  }
  return table;
}

std::string sweepTable(const Sweep& sweep, const Results& results) {
  TextTable table({Align::left, Align::left});
  for (const SweptRoute& route : sweep.routes) {
    const std::string fit = describe(route, results);
    table.add(
        {"    " + results.cases[route.firstCase].spec.benchmark.key, fit.empty() ? "no fit" : fit});
  }
  const auto text = fmt::format("\nAcross sizes: {}\n{}", printable(sweep.title), table.text());
  return sweep.finding.empty() ? text : text + printable(sweep.finding) + '\n';
}

std::string findingsText(const Results& results, const DeviceInfo& device) {
  std::string text;
  std::size_t number = 0;
  for (const Finding& finding : rankedFindings(results, device)) {
    text += fmt::format("{:>2}  {}\n", ++number, printable(finding.text));
    if (!finding.cause.empty()) text += "    Why: " + finding.cause + '\n';
    if (!finding.next.empty()) text += "    Next: " + finding.next + '\n';
    for (const std::size_t index : finding.cases | std::views::take(3)) {
      text += "      " + printable(results.cases[index].spec.id()) + '\n';
    }
  }
  return text.empty() ? text : "\nFindings\n" + text;
}

}  // namespace

std::string resultsTable(const Run& run, const Results& results) {
  const TextTable table = casesTable(results);
  const DeviceInfo& device = run.plan().device;
  std::string text = printable(describe(run)) + '\n' +
                     printable(device.platform.name + ", driver " + device.driverVersion) + '\n';
  for (const Group& group : results.groups) {
    text += fmt::format("\n{}\n{}", printable(headingOf(group, results)), table.line(0));
    for (const std::size_t index : group.cases) text += table.line(1 + index);
    if (const auto finding = findingFor(group, results);
        !finding.empty() && group.role == Role::chosen) {
      text += printable(finding) + '\n';
    }
  }
  for (const Sweep& sweep : sweepsOf(results)) text += sweepTable(sweep, results);
  text += findingsText(results, device);
  const auto footnotes = footnotesOf(results);
  if (!footnotes.empty()) text += '\n';
  for (const std::string& note : footnotes) text += note + '\n';
  return text;
}

std::string resultsTables(NamedRuns runs) {
  std::string text;
  for (const NamedRun& each : runs) {
    text += (text.empty() ? "" : "\n") + resultsTable(*each.run, each.results);
  }
  return text;
}

std::string changesTable(const Changes& changes) {
  std::vector<std::string> titles{"Case"};
  for (const auto title : namesOf(ChangeColumn{})) titles.emplace_back(title);
  std::vector columns(titles.size(), Align::right);
  columns.front() = columns.back() = Align::left;
  TextTable table(columns);
  table.add(titles);
  for (const Change& change : changes.cases) {
    std::vector row{titleOf(change)};
    for (const ChangeColumn column : allOf<ChangeColumn>()) row.push_back(cellText(change, column));
    table.add(std::move(row));
  }
  std::string text = printable(inQuotes(changes.run->name) + " against the baseline " +
                               inQuotes(changes.baseline->name)) +
                     '\n';
  for (const std::string& caveat : caveatsOf(changes)) text += printable(caveat) + '\n';
  return text + '\n' + table.text() + printable(summaryOf(changes)) + '\n';
}

}  // namespace clferry
