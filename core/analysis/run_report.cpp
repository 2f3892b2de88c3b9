#include "core/analysis/run_report.hpp"

#include <ranges>

#include "core/analysis/changes/change_text.hpp"
#include "core/analysis/findings/findings.hpp"
#include "core/analysis/results/result_table.hpp"
#include "core/analysis/results/result_text.hpp"
#include "core/analysis/results/sweep.hpp"
#include "core/base/wording.hpp"

namespace clferry {
namespace {

report::Finding cardOf(const Finding& finding) {
  return {.title = finding.headline.empty() ? finding.text : finding.headline,
          .text = finding.headline.empty() ? "" : finding.text,
          .lines = {{"Why", finding.cause}, {"Next", finding.next}},
          .link = "Show its rows"};
}

report::Table fitsOf(const Sweep& sweep, const Results& results) {
  report::Table table = report::twoColumns();
  table.groups = {{.title = "Across sizes: " + sweep.title, .remark = sweep.finding}};
  for (const SweptRoute& route : sweep.routes) {
    const std::string fit = describe(route, results);
    table.addTexts(
        {"    " + results.cases[route.firstCase].spec.benchmark.key, fit.empty() ? "no fit" : fit});
  }
  return table;
}

}  // namespace

report::Document documentOf(std::span<const Finding> findings) {
  report::Document document;
  for (const Finding& finding : findings) {
    report::Finding card = cardOf(finding);
    card.subject = document.blocks.size();
    document.add(std::move(card));
  }
  return document;
}

report::Document summaryOf(const Run& run, const Results& results) {
  const DeviceInfo& device = run.plan().device;
  report::Document document;
  document.sayAll({describe(run), device.platform.name + ", driver " + device.driverVersion});
  report::Table table = groupedTable(resultColumns(results, Naming::keys), results);
  for (std::size_t i = 0; const Group& group : results.groups)
    table.groups[i++].remark = group.role == Role::chosen ? findingFor(group, results) : "";
  document.add(std::move(table));
  for (const Sweep& sweep : sweepsOf(results)) document.add(fitsOf(sweep, results));

  const std::vector findings = rankedFindings(results, device);
  if (!findings.empty()) document.add(report::Heading{"Findings"});
  for (const Finding& finding : findings) {
    report::Finding card = cardOf(finding);
    for (const std::size_t index : finding.cases | std::views::take(3))
      card.lines.push_back({"", results.cases[index].spec.id()});
    document.add(std::move(card));
  }
  document.sayAll(footnotesOf(results), report::Tone::quiet);
  return document;
}

report::Document summaryOf(NamedRuns runs) {
  report::Document document;
  for (const NamedRun& each : runs) document.append(summaryOf(*each.run, each.results));
  return document;
}

report::Document documentOf(const Changes& changes) {
  std::vector lines = caveatsOf(changes);
  lines.insert(lines.begin(), inQuotes(changes.run->name) + " against the baseline " +
                                  inQuotes(changes.baseline->name));
  report::Document document;
  document.sayAll(std::move(lines), report::Tone::quiet);
  const report::Columns<Change> columns = changeColumns();
  report::Table table = tableWith(columns);
  for (const Change& change : changes.cases) table.add(rowOf(columns, change));
  document.add(std::move(table));
  document.say(summaryOf(changes), report::Tone::answer);
  return document;
}

}  // namespace clferry
