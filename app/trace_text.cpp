#include "app/trace_text.hpp"

#include <cmath>
#include <sstream>
#include <utility>

#include <fmt/format.h>

#include "app/output.hpp"
#include "app/text_table.hpp"
#include "core/base/wording.hpp"
#include "core/files/printable.hpp"
#include "core/trace/tables.hpp"

namespace clferry {
namespace {

constexpr std::size_t lineWidth = 100;

/// Every line but the first is indented as far as `lead` is long.
std::string paragraph(std::string_view text, const std::string& lead = {}) {
  std::string lines = lead;
  std::size_t column = lead.size();
  std::istringstream words(printable(text));
  for (std::string word; words >> word; column += word.size() + 1) {
    if (column > lead.size() && column + word.size() > lineWidth) {
      lines.back() = '\n';
      lines.append(column = lead.size(), ' ');
    }
    lines += word + ' ';
  }
  if (!lines.empty()) lines.back() = '\n';
  return lines;
}

std::string splitText(const trace::Report& report) {
  constexpr double width = 72;
  constexpr std::string_view marks = ".ba=#~";
  TextTable legend({Align::left, Align::left, Align::right, Align::right});
  std::string bar;
  double before = 0;
  for (const auto& [part, time] : report.split) {
    const char mark = marks.at(static_cast<std::size_t>(part));
    const double share = time / std::max(report.wall, Millis(Nanos(1)));
    before += share;
    bar.resize(static_cast<std::size_t>(std::lround(before * width)), mark);
    if (isWorthNaming(part, report))
      legend.add(
          {{' ', mark}, std::string(describe(part)), formatTime(time), formatPercent(share)});
  }
  return fmt::format("[{}]\n{}", bar, legend.text());
}

std::string findingsText(const trace::Report& report) {
  std::string text;
  for (std::size_t number = 0; const trace::Finding& finding : report.findings) {
    text +=
        '\n' + paragraph(finding.title + " [" + finding.rule + "]", fmt::format("{}. ", ++number));
    for (const auto& [label, value] : linesOf(finding))
      text += paragraph(value, fmt::format("   {:<7}", label));
  }
  return text.empty() ? '\n' + paragraph(trace::noFindings) : text;
}

std::string totalsText(const trace::Totals& totals, std::size_t most) {
  if (totals.rows.empty()) return {};
  std::vector columns(totals.headings.size(), Align::right);
  columns.front() = Align::left;
  TextTable table(columns);
  std::vector<std::string> cells;
  cells.reserve(columns.size());
  for (const auto& heading : totals.headings) cells.push_back(heading.title);
  table.add(std::exchange(cells, {}));
  const std::size_t shown = std::min(most, totals.rows.size());
  for (const auto& row : std::span(totals.rows).first(shown)) {
    for (const auto& cell : row.cells) cells.push_back(printable(cell.text));
    table.add(std::exchange(cells, {}));
  }
  return '\n' + table.text() +
         (shown < totals.rows.size() ? "--csv and --json have the other rows.\n" : "");
}

}  // namespace

std::string traceText(const trace::Report& report, const trace::Report* baseline) {
  std::string text = fmt::format("{} · {}\n\n", printable(report.program), formatTime(report.wall));
  if (report.whyEmpty.empty()) text += splitText(report) + '\n';
  text += paragraph(report.whyEmpty.empty() ? report.verdict
                                            : "The trace is empty. " + report.whyEmpty);
  for (const std::string& notice : report.notices) text += paragraph(notice);
  if (!report.whyEmpty.empty()) return text;
  text += findingsText(report);
  if (report.trial) text += '\n' + paragraph(report.trial->text);
  text += totalsText(kernelTotals(report), 8) + totalsText(transferTotals(report), 8);
  if (baseline == nullptr) return text;
  const trace::Changes changes = changesOf(*baseline, report);
  return text + '\n' + paragraph(changes.verdict) + totalsText(changeTotals(changes), 20);
}

}  // namespace clferry
