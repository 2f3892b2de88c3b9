#include "core/trace/document.hpp"

#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/trace/lines/line_tables.hpp"
#include "core/trace/tables.hpp"

namespace clferry::trace {
namespace {

using report::Heading;
using report::Tone;

constexpr std::string_view marksOfParts = ".ba=#~";

std::string lettersOf(const std::map<Part, Millis>& split, Millis whole) {
  constexpr double width = 72;
  std::string bar;
  double before = 0;
  for (const auto& [part, time] : split) {
    before += shareOf(time, whole);
    bar.resize(static_cast<std::size_t>(std::lround(before * width)),
               marksOfParts.at(static_cast<std::size_t>(part)));
  }
  return '[' + bar + ']';
}

/// A typical iteration comes before the whole run.
report::Document barInLetters(const Report& figures) {
  const report::Column words{.title = {}, .content = report::Content::name};
  report::Table legend{{words, words, {}, {}}};
  std::string bars = lettersOf(figures.split, figures.wall);
  const auto& loop = figures.loop;
  if (loop) {
    const std::string each = fmt::format("Each {}", loop->noun());
    legend.columns = {words, words, {each}, {}, {"Whole run"}, {}};
    bars = fmt::format("{} {}\n{} Whole run", lettersOf(loop->split, loop->iteration), each, bars);
  }
  for (const auto& [part, time] : figures.split) {
    if (!isWorthNaming(part, figures)) continue;
    std::vector<std::string> cells{{' ', marksOfParts.at(static_cast<std::size_t>(part))},
                                   std::string(describe(part))};
    const auto add = [&](Millis its, Millis whole) {
      cells.insert(cells.end(), {formatTime(its), formatPercent(shareOf(its, whole))});
    };
    if (loop) add(loop->split.at(part), loop->iteration);
    add(time, figures.wall);
    legend.addTexts(std::move(cells));
  }
  return {{report::Code{bars}, legend}};
}

std::string smallPatternsOf(const Report& figures) {
  std::vector<std::string> named;
  named.reserve(figures.smallPatterns.size());
  for (const Finding& each : figures.smallPatterns)
    named.push_back(each.line.isUsers() ? each.rule + " at " + each.line.text() : each.rule);
  return named.empty() ? "" : fmt::format("Too small to count: {}.", fmt::join(named, "; "));
}

/// The program, its bar, the verdict, and what the reader must know of the trace.
report::Document openingOf(const Report& figures, report::Document bar) {
  report::Document document;
  document.say(figures.program + " · " + formatTime(figures.wall), Tone::quiet);
  if (figures.whyEmpty.empty()) document.append(std::move(bar));
  document.say(
      figures.whyEmpty.empty() ? figures.verdict : "The trace is empty. " + figures.whyEmpty,
      Tone::answer);
  document.sayAll(figures.notices, Tone::bad);
  return document;
}

report::Details devicesOf(const Trace& trace) {
  report::Details details;
  for (const Device& device : std::span(trace.devices).subspan(1)) {
    details.lines.push_back({"Device", fmt::format("{}, {}", device.name, describe(device.type))});
    details.lines.push_back(
        {"Driver", fmt::format("{}, {}", device.platform,
                               device.driver.empty() ? "version not recorded" : device.driver)});
  }
  return details;
}

}  // namespace

report::Document findingsOf(const Report& figures) {
  const auto usersLine = [&](const Line& line) {
    return line.isUsers() ? placeAmongLines(figures, line) : std::nullopt;
  };
  report::Document document;
  for (const Finding& finding : figures.findings) {
    document.add(report::Finding{
        .title = finding.title,
        .lines = {{"Why", finding.cause}, {"Where", finding.site}, {"Next", finding.mend}},
        .key = finding.rule,
        .code = finding.code,
        .link = "Show in the timeline",
        .subject = finding.call,
        .sourceLine = usersLine(finding.line)});
  }
  if (figures.findings.empty()) document.say("No rule found a change that is worth making.");
  for (const NextStep& step : figures.nextSteps) {
    document.add(report::Finding{.title = step.title,
                                 .lines = {{"Where", step.line.text()}, {"Next", step.text}},
                                 .code = step.code,
                                 .sourceLine = usersLine(step.line)});
  }
  document.say(smallPatternsOf(figures), Tone::quiet);
  if (!figures.trials.empty()) document.add(Heading{"With no edit", Heading::Level::subsection});
  for (const Trial& trial : figures.trials) document.say(trial.text());
  if (std::ranges::any_of(figures.trials, &Trial::gains))
    document.say("'clferry boost' runs the program with these fixes.");
  return document;
}

report::Document summaryOf(const Report& figures, const Report* baseline) {
  report::Document document = openingOf(figures, barInLetters(figures));
  if (!figures.whyEmpty.empty()) return document;
  document.append(findingsOf(figures));
  document.add(lineTotals(figures, 8));
  document.add(kernelTotals(figures, 8));
  document.add(transferTotals(figures, 8));
  if (baseline == nullptr) return document;
  const Changes changes = changesOf(*baseline, figures);
  document.say(changes.verdict);
  document.add(changeTotals(changes, 20));
  return document;
}

report::Document documentOf(const Trace& trace, const Report& figures, const Report* baseline,
                            std::optional<Pictures> pictures) {
  report::Document document =
      openingOf(figures, pictures ? report::Document{{pictures->bar}} : barInLetters(figures));
  document.title = "Where the program's time goes";
  if (!figures.whyEmpty.empty()) return document;
  if (baseline != nullptr && !baseline->whyEmpty.empty())
    document.say("The baseline is empty. " + baseline->whyEmpty, Tone::bad);
  document.say(std::string(splitRule()), Tone::quiet);
  document.add(devicesOf(trace));
  document.add(Heading{"Findings"});
  document.append(findingsOf(figures));
  if (baseline != nullptr && baseline->whyEmpty.empty()) {
    const Changes changes = changesOf(*baseline, figures);
    document.add(Heading{"Changes"});
    document.say(changes.verdict, Tone::answer);
    document.say("Before: " + baseline->program, Tone::quiet);
    document.add(changeTotals(changes));
  }
  document.add(Heading{"Lines"});
  document.add(lineTotals(figures, mostLinesReported));
  if (pictures) {
    document.append(std::move(pictures->source));
    document.append(std::move(pictures->timeline));
  }
  for (const auto& [title, table] : {std::pair("Kernels", kernelTotals(figures)),
                                     {"Transfers", transferTotals(figures)},
                                     {"Calls", callTotals(figures)}}) {
    document.add(Heading{title});
    document.add(table);
  }
  return document;
}

}  // namespace clferry::trace
