#include "ui/benchmarks/report.hpp"

#include <QDateTime>

#include "core/analysis/changes/change_text.hpp"
#include "core/analysis/findings/digest.hpp"
#include "core/analysis/results/result_table.hpp"
#include "core/analysis/results/result_text.hpp"
#include "core/analysis/run_report.hpp"
#include "core/report/forms/html.hpp"
#include "ui/charts/pictures.hpp"
#include "ui/widgets/labels.hpp"

namespace clferry {
namespace {

using report::Heading;
using report::Tone;

/// Past this many, cases are in the tables only, so that the page stays small enough to send.
constexpr std::size_t mostCasesInDetail = 16;

report::Document sectionOn(const NamedRun& each) {
  report::Document part;
  for (const std::string& problem : each.run->problems()) part.say(problem, Tone::bad);
  part.append(documentOf(digestOf(each.results, each.run->plan().device)));
  part.add(groupedTable(resultColumns(each.results), each.results));
  part.sayAll(footnotesOf(each.results), Tone::quiet);
  auto circumstances = circumstancesOf(*each.run);
  const auto started = QDateTime::fromString(qtText(each.run->start().time), Qt::ISODate);
  circumstances.push_back({"Started", started.toString("yyyy-MM-dd hh:mm t").toStdString()});
  circumstances.push_back({"Status", statusOf(*each.run)});
  part.add(Heading{"Conditions", Heading::Level::subsection});
  part.add(report::Details{circumstances});
  return part;
}

report::Document sectionOn(NamedRuns runs, std::size_t baseline) {
  std::vector<const Run*> all;
  for (const NamedRun& each : runs) all.push_back(each.run.get());
  report::Document part;
  part.say("The baseline is “" + runs[baseline].name + "”.");
  if (const auto differences = differencesOf(all); !differences.empty())
    part.append({{Heading{"How the runs differ"}, report::Details{differences}}});
  return part;
}

report::Document casesOf(const Results& results,
                         const std::function<report::Picture(ChartKind, std::size_t)>& draw) {
  report::Document part{{Heading{"Each case"}}};
  if (std::cmp_greater(std::ranges::count(results.cases, Role::chosen,
                                          [](const Result& each) { return each.spec.role; }),
                       mostCasesInDetail))
    part.say("These are the first. The others are in the table.", Tone::quiet);
  for (std::size_t shown = 0; const Result& result : results.cases) {
    if (result.spec.role != Role::chosen || ++shown > mostCasesInDetail) continue;
    part.add(Heading{result.label + " · " + result.spec.id(), Heading::Level::folded});
    part.add(report::Details{detailsOf(result, results)});
    part.add(draw(ChartKind::distribution, result.caseIndex));
    part.add(draw(ChartKind::phases, result.caseIndex));
  }
  return part;
}

}  // namespace

std::string reportOn(NamedRuns runs, Focus focus, const std::function<void()>& breathe) {
  const NamedRun& shown = runs[focus.run];
  const auto draw = [&](ChartKind kind, std::size_t caseIndex) {
    breathe();
    return pictureOf(chartOf(kind, runs, {focus.run, caseIndex, focus.baseline}));
  };
  report::Document page;
  if (runs.size() == 1) {
    page.title = "Image transfers on " + shown.run->plan().device.name;
    page.say(describe(*shown.run), Tone::quiet);
    page.add(draw(ChartKind::comparison, focus.caseIndex));
    page.append(sectionOn(shown));
  } else {
    page.title = "Image transfers in " + formatCount(runs.size()) + " runs";
    page.add(draw(ChartKind::comparison, focus.caseIndex));
    page.append(sectionOn(runs, focus.baseline));
  }
  page.add(Heading{"Charts"});
  for (const ChartKind kind : {ChartKind::convergence, ChartKind::sweep, ChartKind::timeline}) {
    if (planHas(kind, shown.results)) page.add(draw(kind, focus.caseIndex));
  }
  for (std::size_t i = 0; runs.size() > 1 && i < runs.size(); ++i) {
    breathe();
    page.add(Heading{runs[i].name + (i == focus.baseline ? " (baseline)" : "")});
    if (i != focus.baseline) page.append(documentOf(changesOf(runs[focus.baseline], runs[i])));
    page.append(sectionOn(runs[i]));
  }
  page.append(casesOf(shown.results, draw));
  return asHtml(page);
}

}  // namespace clferry
