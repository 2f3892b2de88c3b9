#include "ui/benchmarks/report.hpp"

#include <QDateTime>

#include "core/analysis/changes/change_text.hpp"
#include "core/analysis/findings/digest.hpp"
#include "core/analysis/results/result_text.hpp"
#include "ui/charts/html.hpp"
#include "ui/widgets/labels.hpp"

namespace clferry {
namespace {

using Draw = std::function<std::string(ChartKind, std::size_t caseIndex)>;

/// Past this many, cases are in the tables only, so that the page stays small enough to send.
constexpr std::size_t mostCasesInDetail = 16;

std::string_view styleOf(const Change& change, ChangeColumn column) {
  if (column == ChangeColumn::note) return "quiet";
  if (column != ChangeColumn::verdict) return "figure";
  const Verdict verdict = change.comparison.value_or(Comparison()).verdict;
  return names("", "good", "bad", "quiet").at(static_cast<std::size_t>(verdict));
}

std::string changesSection(const Changes& changes) {
  html::Row header{{"Case"}};
  for (const ChangeColumn column : allOf<ChangeColumn>()) {
    header.push_back({std::string(name(column)), column < ChangeColumn::verdict ? "figure" : ""});
  }
  std::vector<html::Row> rows;
  for (const Change& change : changes.cases) {
    html::Row& row = rows.emplace_back(html::Row{{titleOf(change), "short"}});
    for (const ChangeColumn column : allOf<ChangeColumn>()) {
      row.push_back({cellText(change, column), styleOf(change, column)});
    }
  }
  std::string markup = html::element("p", summaryOf(changes), "finding");
  for (const std::string& caveat : caveatsOf(changes))
    markup += html::element("p", caveat, "quiet");
  return markup + html::table(header, rows);
}

std::string resultsSection(const NamedRun& each) {
  std::string markup;
  for (const std::string& problem : each.run->problems())
    markup += html::element("p", problem, "bad");
  for (const Finding& finding : digestOf(each.results, each.run->plan().device)) {
    markup += "<div class=\"card\">" + html::element("h3", finding.headline) +
              html::element("p", finding.text);
    if (!finding.cause.empty()) markup += html::element("p", "Why: " + finding.cause);
    if (!finding.next.empty()) markup += html::element("p", "Next: " + finding.next);
    markup += "</div>\n";
  }
  markup += html::resultsTable(each.results);
  for (const auto& note : footnotesOf(each.results)) markup += html::element("p", note, "quiet");
  auto circumstances = circumstancesOf(*each.run);
  const auto started = QDateTime::fromString(qtText(each.run->start().time), Qt::ISODate);
  circumstances.push_back({"Started", started.toString("yyyy-MM-dd hh:mm t").toStdString()});
  circumstances.push_back({"Status", statusOf(*each.run)});
  return markup + html::element("h3", "Conditions") + html::details(circumstances);
}

std::string chartsSection(const Results& results, std::size_t chosen, const Draw& draw) {
  std::string markup;
  for (const ChartKind kind :
       {ChartKind::comparison, ChartKind::convergence, ChartKind::sweep, ChartKind::timeline}) {
    if (planHas(kind, results)) markup += draw(kind, chosen);
  }
  return markup;
}

std::string casesSection(const Results& results, const Draw& draw) {
  std::string markup = html::element("h2", "Each case");
  std::size_t shown = 0;
  for (const Result& result : results.cases) {
    if (result.spec.role != Role::chosen) continue;
    if (++shown > mostCasesInDetail)
      return markup + html::element("p", "The others are in the table.", "quiet");
    markup += "<details>" + html::element("summary", result.label + " · " + result.spec.id());
    markup += html::details(detailsOf(result, results));
    markup += draw(ChartKind::distribution, result.caseIndex);
    markup += draw(ChartKind::phases, result.caseIndex) + "</details>\n";
  }
  return markup;
}

}  // namespace

std::string reportOn(NamedRuns runs, Focus focus, const std::function<void()>& breathe) {
  const NamedRun& shown = runs[focus.run];
  const Draw draw = [&](ChartKind kind, std::size_t caseIndex) {
    breathe();
    return html::picture(chartOf(kind, runs, {focus.run, caseIndex, focus.baseline}));
  };
  std::string body;
  if (runs.size() == 1) {
    body += html::element("p", describe(*shown.run), "quiet") + resultsSection(shown);
  } else {
    std::vector<const Run*> all;
    for (const NamedRun& each : runs) all.push_back(each.run.get());
    body += html::element("p", "The baseline is “" + runs[focus.baseline].name + "”.");
    if (const auto differences = differencesOf(all); !differences.empty()) {
      body += html::element("h2", "How the runs differ") + html::details(differences);
    }
  }
  body += html::element("h2", "Charts") + chartsSection(shown.results, focus.caseIndex, draw);
  for (std::size_t i = 0; runs.size() > 1 && i < runs.size(); ++i) {
    breathe();
    body += html::element("h2", runs[i].name + (i == focus.baseline ? " (baseline)" : ""));
    if (i != focus.baseline) body += changesSection(changesOf(runs[focus.baseline], runs[i]));
    body += resultsSection(runs[i]);
  }
  body += casesSection(shown.results, draw);
  return html::page(runs.size() == 1 ? "Image transfers on " + shown.run->plan().device.name
                                     : "Image transfers in " + formatCount(runs.size()) + " runs",
                    body);
}

}  // namespace clferry
