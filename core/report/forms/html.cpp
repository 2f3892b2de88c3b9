#include "core/report/forms/html.hpp"

#include <QString>

#include <fmt/format.h>

#include "core/base/names.hpp"
#include "core/report/colours.hpp"
#include "core/storage/printable.hpp"

namespace clferry::report {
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
.figure { text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums; }
th.figure { white-space: normal; }
.figure + .quiet:not(:empty), .figure + .bad { min-width: 12rem; }
.code { width: 50%; white-space: pre-wrap; font-family: monospace; }
.bar { display: inline-flex; width: 7rem; height: .8em; margin-left: .5rem;
       print-color-adjust: exact; }
.lead { font-size: 1.1em; }
.card { margin: .75rem 0; border-radius: 6px; background: var(--band); font-size: inherit; }
.card h3, .card p, .card pre { margin: .3rem 0; }
.card p { white-space: pre-wrap; }
.card pre { background: var(--ground); white-space: pre-wrap; }
.card table { width: auto; margin-left: -.6rem; }
.answer { min-height: 7rem; padding: .5rem 1rem; border: 1px solid var(--quiet);
          border-radius: 6px; white-space: pre-wrap; }
.quiet { color: var(--quiet); }
.good { color: var(--good); }
.bad { color: var(--bad); }
@media print { img, tr { break-inside: avoid; } }
)";

std::string escaped(std::string_view text) {
  return QString::fromStdString(printableLines(text)).toHtmlEscaped().toStdString();
}

std::string element(std::string_view tag, std::string_view text, std::string_view style = {}) {
  return fmt::format("<{0}{1}>{2}</{0}>\n", tag,
                     style.empty() ? "" : fmt::format(" class=\"{}\"", style), escaped(text));
}

std::string_view styleOf(Tone tone) {
  return names("", "quiet", "good", "bad", "lead").at(static_cast<std::size_t>(tone));
}

std::string styleOf(const Column& column, Tone tone) {
  if (column.content == Content::code) return "code";
  const std::string shape =
      column.hasFigures() ? "figure" : (column.content == Content::name ? "short" : "");
  return shape + (shape.empty() || tone == Tone::plain ? "" : " ") + std::string(styleOf(tone));
}

std::string cellMarkup(const Column& column, const Cell& cell) {
  if (cell.pieces.empty()) return element("td", cell.text, styleOf(column, cell.tone));
  std::string bar;
  for (const auto& [length, colour] : cell.pieces) {
    bar += fmt::format(R"(<i style="width: {:.1f}%; background: #{:06x}"></i>)", 100 * length,
                       colours.at(colour));
  }
  return fmt::format("<td class=\"figure\" title=\"{}\">{}<span class=\"bar\">{}</span></td>\n",
                     escaped(cell.tip), escaped(cell.text), bar);
}

std::string rowsOf(const std::vector<Detail>& lines) {
  std::string markup;
  for (const auto& [name, value] : lines)
    markup += "<tr>\n" + element("td", name, "quiet short") + element("td", value) + "</tr>\n";
  return markup;
}

std::string scrolling(const std::string& rows) {
  return "<div class=\"scrolls\"><table>\n" + rows + "</table></div>\n";
}

struct Markup {
  bool linked = false;
  bool inFold = false;

  std::string endFold() { return std::exchange(inFold, false) ? "</details>\n" : ""; }

  std::string operator()(const Heading& heading) {
    const std::string before = endFold();
    inFold = heading.level == Heading::Level::folded;
    const auto tag = names("h2", "h3", "summary").at(static_cast<std::size_t>(heading.level));
    return before + (inFold ? "<details>" : "") + element(tag, heading.text);
  }

  std::string operator()(const Text& text) const {
    std::string markup;
    for (const std::string& line : text.lines) markup += element("p", line, styleOf(text.tone));
    return markup;
  }

  std::string operator()(const Details& details) const { return scrolling(rowsOf(details.lines)); }
  std::string operator()(const Code& code) const { return element("pre", code.text); }
  std::string operator()(const Answer& answer) const {
    return element("div", answer.text, "answer");
  }

  std::string operator()(const Picture& picture) const {
    if (picture.address.empty()) return {};
    return fmt::format("<img alt=\"{}\" src=\"{}\">\n", escaped(picture.words), picture.address);
  }

  std::string operator()(const Table& table) const {
    std::string note = table.note.empty() ? "" : element("p", table.note, "quiet");
    if (!table.hasRows()) return note;
    std::string rows;
    for (const Column& column : table.columns)
      rows += element("th", column.title, styleOf(column, Tone::plain));
    rows = table.hasHeader() ? "<tr>\n" + rows + "</tr>\n" : "";
    for (const Group& group : table.groups) {
      if (!group.title.empty()) {
        rows += fmt::format("<tr><th colspan=\"{}\">{}</th></tr>\n", table.columns.size(),
                            escaped(group.title));
      }
      for (const Row& row : group.rows) {
        rows += "<tr>\n";
        for (std::size_t i = 0; const Cell& cell : row.cells)
          rows += cellMarkup(table.columns.at(i++), cell);
        rows += "</tr>\n";
      }
    }
    return scrolling(rows) + note;
  }

  /// A table, since the window's rich text has no other box with padding.
  std::string operator()(const Finding& finding) const {
    std::string inside = "<h3>" + escaped(finding.title);
    if (linked && !finding.link.empty()) {
      inside += fmt::format(" &nbsp; <a href=\"subject:{}\">{}</a>", finding.subject,
                            escaped(finding.link));
    }
    if (linked && finding.sourceLine) {
      inside += fmt::format(R"( &nbsp; <a name="line:{0}" href="line:{0}">Show the line</a>)",
                            *finding.sourceLine);
    }
    inside += "</h3>\n";
    if (!finding.text.empty()) inside += element("p", finding.text);
    std::string rows = rowsOf(finding.lines);
    const std::string code = finding.code.empty() ? "" : element("pre", finding.code);
    if (linked && !code.empty()) {
      rows += fmt::format(R"(<tr><td><p><a href="copy:{}">Copy</a></p></td><td>{}</td></tr>)",
                          QByteArray::fromStdString(finding.code).toHex().toStdString(), code);
    }
    if (!rows.empty()) inside += "<table>\n" + rows + "</table>\n";
    if (!linked) inside += code;
    return R"(<table class="card" width="100%"><tr><td class="inside">)" + inside +
           "</td></tr></table>\n";
  }

  std::string of(const Document& document) {
    std::string markup;
    for (const Block& block : document.blocks) markup += std::visit(*this, block);
    return markup + endFold();
  }
};

}  // namespace

std::string asHtml(const Document& document) {
  return fmt::format(
      "<!DOCTYPE html>\n<html lang=\"en-GB\">\n<meta charset=\"utf-8\">\n"
      "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
      "{}<style>{}</style>\n{}{}{}</html>\n",
      element("title", document.title), styleSheet, element("h1", document.title),
      Markup().of(document), element("p", "Made by clferry " CLFERRY_VERSION, "quiet"));
}

std::string asLinkedMarkup(const Document& document) { return Markup{.linked = true}.of(document); }

}  // namespace clferry::report
