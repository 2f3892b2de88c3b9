#include "core/report/forms/terminal.hpp"

#include <QString>
#include <sstream>

#include <fmt/format.h>

#include "core/storage/printable.hpp"

namespace clferry::report {
namespace {

std::size_t widthOf(const std::string& text) {
  return static_cast<std::size_t>(QString::fromStdString(text).size());
}

std::string tableText(const Table& table) {
  Row header;
  for (const Column& column : table.columns) header.cells.push_back({column.title});
  std::vector<std::size_t> widths(header.cells.size());
  const auto widen = [&](const Row& row) {
    for (std::size_t i = 0; i < widths.size(); ++i)
      widths[i] = std::max(widths[i], widthOf(row.cells.at(i).text));
  };
  widen(header);
  for (const Group& group : table.groups) std::ranges::for_each(group.rows, widen);

  std::string text;
  const auto addLine = [&](const Row& row) {
    std::string line;
    for (std::size_t i = 0; i < widths.size(); ++i) {
      const std::string cell = printable(row.cells[i].text);
      const std::string padding(widths[i] - widthOf(row.cells[i].text), ' ');
      line += (table.columns[i].hasFigures() ? padding + cell : cell + padding) + "  ";
    }
    text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
  };
  for (const Group& group : table.groups) {
    if (group.rows.empty()) continue;
    if (!text.empty()) text += '\n';
    if (!group.title.empty()) text += printable(group.title) + '\n';
    if (table.hasHeader()) addLine(header);
    std::ranges::for_each(group.rows, addLine);
    if (!group.remark.empty()) text += printable(group.remark) + '\n';
  }
  return text.empty() || table.note.empty() ? text : text + printable(table.note) + '\n';
}

class Writer {
 public:
  explicit Writer(std::optional<std::size_t> width) : width_(width) {}

  std::string operator()(const Heading& heading) const { return wrapped(heading.text); }
  std::string operator()(const Table& table) const { return tableText(table); }
  std::string operator()(const Code& code) const { return indented(code.text, ""); }
  std::string operator()(const Answer& answer) const { return wrapped(answer.text); }
  std::string operator()(const Picture&) const { return {}; }

  std::string operator()(const Text& text) const {
    std::string lines;
    for (const std::string& line : text.lines) lines += wrapped(line);
    return lines;
  }

  std::string operator()(const Details& details) const {
    std::string lines;
    for (const auto& [name, value] : details.lines)
      lines += wrapped(fmt::format("{}: {}", name, value));
    return lines;
  }

  std::string operator()(const Finding& finding) {
    const std::string key = finding.key.empty() ? "" : " [" + finding.key + "]";
    std::string lines = wrapped(finding.title + key, fmt::format("{}. ", ++findings_), 3);
    if (!finding.text.empty()) lines += wrapped(finding.text, "   ", 3);
    for (const auto& [name, value] : finding.lines)
      lines += wrapped(value, name.empty() ? "     " : "   " + printable(name) + ": ", 5);
    return lines + indented(finding.code, "       ");
  }

 private:
  static std::string indented(const std::string& code, const std::string& indent) {
    std::string lines;
    std::istringstream source(code);
    for (std::string line; std::getline(source, line);) lines += indent + printable(line) + '\n';
    return lines;
  }

  /// The first line starts with `lead`, and the others with `indent` spaces.
  [[nodiscard]] std::string wrapped(const std::string& text, std::string lead = {},
                                    std::size_t indent = 0) const {
    if (!width_) return lead + printable(text) + '\n';
    std::string lines;
    std::string line;
    std::istringstream words(printable(text));
    for (std::string word; words >> word; line += word) {
      if (line.empty()) continue;
      if (widthOf(lead) + widthOf(line) + widthOf(word) < *width_) {
        line += ' ';
      } else {
        lines += std::exchange(lead, std::string(indent, ' ')) + std::exchange(line, {}) + '\n';
      }
    }
    return lines + lead + line + '\n';
  }

  std::optional<std::size_t> width_;
  std::size_t findings_ = 0;
};

}  // namespace

std::string forTerminal(const Document& document, std::optional<std::size_t> width) {
  Writer writer(width);
  std::string text;
  bool apart = false;
  for (const Block& block : document.blocks) {
    const std::string part = std::visit(writer, block);
    if (part.empty()) continue;
    text += (apart ? "\n" : "") + part;
    // A table under code is its key.
    apart = !std::holds_alternative<Heading>(block) && !std::holds_alternative<Code>(block);
  }
  return text;
}

}  // namespace clferry::report
