#include "ui/charts/html.hpp"

#include <QBuffer>

#include <fmt/format.h>

#include "core/analysis/results/result_text.hpp"
#include "core/files/printable.hpp"
#include "ui/charts/chart_export.hpp"
#include "ui/widgets/labels.hpp"

namespace clferry::html {
namespace {

constexpr std::string_view styleSheet = R"(
:root { color-scheme: light dark; --ink: #1b1f24; --ground: #fff; --quiet: #5d6570;
        --band: #f1f2f4; --good: #006b4e; --bad: #b3300c; }
@media (prefers-color-scheme: dark) {
  :root { --ink: #e6e8eb; --ground: #1e2125; --quiet: #a6abb2; --band: #2b2f35;
          --good: #5fd3ae; --bad: #ff9d7a; }
}
body { max-width: 70rem; margin: 2rem auto; padding: 0 1rem; color: var(--ink);
       background: var(--ground); font: 15px/1.5 system-ui, sans-serif; }
h2 { margin-top: 2.5rem; }
summary { padding: .2rem 0; cursor: pointer; }
.scrolls, pre { overflow-x: auto; margin: 1rem 0; }
pre { padding: .75rem; background: var(--band); }
table { width: 100%; border-collapse: collapse; font-size: 14px; }
th, td { padding: .2rem .6rem; text-align: left; vertical-align: top;
         border-bottom: 1px solid var(--band); }
th[colspan] { background: var(--band); }
img { display: block; box-sizing: border-box; width: 100%; max-width: 900px; margin: 1rem 0;
      padding: .5rem; border-radius: 4px; background: #fff; }
.short { white-space: nowrap; }
.origin { width: 9rem; }
.origin + td { width: 7rem; }
.figure { text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums; }
th.figure { white-space: normal; }
.figure + .quiet:not(:empty), .figure + .bad { min-width: 12rem; }
.finding { font-size: 1.1em; }
.card { margin: .75rem 0; padding: .5rem 1rem; border-radius: 6px; background: var(--band); }
.card h3, .card p { margin: .3rem 0; }
.answer { min-height: 7rem; padding: .5rem 1rem; border: 1px solid var(--quiet);
          border-radius: 6px; white-space: pre-wrap; }
.quiet { color: var(--quiet); }
.good { color: var(--good); }
.bad { color: var(--bad); }
@media print { img, tr { break-inside: avoid; } }
)";

std::string markupOf(const Row& row, std::string_view tag) {
  std::string markup = "<tr>\n";
  for (const Cell& cell : row) markup += element(tag, cell.text, cell.style);
  return markup + "</tr>\n";
}

std::string_view styleOf(Column column) {
  if (column == Column::route) return "short";
  return column == Column::note ? "" : "figure";
}

}  // namespace

std::string escaped(std::string_view text) {
  return qtText(printableLines(text)).toHtmlEscaped().toStdString();
}

std::string element(std::string_view tag, std::string_view text, std::string_view style) {
  return fmt::format("<{0}{1}>{2}</{0}>\n", tag,
                     style.empty() ? "" : fmt::format(" class=\"{}\"", style), escaped(text));
}

std::string table(const Row& header, std::span<const Row> rows) {
  std::string markup = "<div class=\"scrolls\"><table>\n";
  if (!header.empty()) markup += markupOf(header, "th");
  for (const Row& row : rows) {
    markup += row.size() == 1 && header.size() > 1
                  ? fmt::format("<tr><th colspan=\"{}\">{}</th></tr>\n", header.size(),
                                escaped(row.front().text))
                  : markupOf(row, "td");
  }
  return markup + "</table></div>\n";
}

std::string details(std::span<const Detail> lines) {
  std::vector<Row> rows;
  rows.reserve(lines.size());
  for (const auto& [name, value] : lines) rows.push_back({{name, "quiet short"}, {value}});
  return table({}, rows);
}

std::string resultsTable(const Results& results) {
  const std::vector columns = columnsFor(results);
  Row header;
  for (const Column column : columns) {
    header.push_back({std::string(name(column)), styleOf(column)});
  }
  std::vector<Row> rows;
  for (const Group& group : results.groups) {
    rows.push_back({Cell{headingOf(group, results)}});
    for (const std::size_t index : group.cases) {
      const Result& result = results.cases[index];
      Row& row = rows.emplace_back();
      for (const Column column : columns) {
        row.push_back({cellText(result, column), styleOf(column)});
      }
      row.back().style = result.failed() ? "bad" : "quiet";
    }
  }
  return table(header, rows);
}

std::string picture(const ChartData& chart) {
  if (std::holds_alternative<std::monostate>(chart.content)) return {};
  QBuffer svg;
  svg.open(QIODevice::WriteOnly);
  writeChartSvg(svg, chart);
  return fmt::format("<img alt=\"{}\" src=\"data:image/svg+xml;base64,{}\">\n",
                     escaped(chart.title + ". " + chart.subtitle),
                     svg.data().toBase64().toStdString());
}

std::string page(std::string_view title, std::string_view body) {
  return fmt::format(
      "<!DOCTYPE html>\n<html lang=\"en-GB\">\n<meta charset=\"utf-8\">\n"
      "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
      "{}<style>{}</style>\n{}{}{}</html>\n",
      element("title", title), styleSheet, element("h1", title), body,
      element("p", "Made by clferry " CLFERRY_VERSION, "quiet"));
}

}  // namespace clferry::html
