#pragma once

#include <QDir>
#include <QRegularExpression>

#include "core/report/document.hpp"
#include "core/storage/printable.hpp"

namespace clferry::report {

/// GitHub's Markdown, to paste into a bug tracker. It has no pictures, and "~" for a home folder.
class Markdown {
 public:
  static std::string of(const Document& document) {
    std::string text = "# " + escaped(document.title) + "\n\n";
    for (const Block& block : document.blocks) text += std::visit(Markdown(), block);
    return text + "Made by clferry " CLFERRY_VERSION "\n";
  }

  std::string operator()(const Heading& heading) const {
    return (heading.level == Heading::Level::section ? "## " : "### ") + paragraph(heading.text);
  }
  std::string operator()(const Answer& answer) const { return paragraph(answer.text); }
  std::string operator()(const Picture&) const { return {}; }

  std::string operator()(const Text& text) const {
    std::string lines;
    for (const std::string& line : text.lines) lines += paragraph(line);
    return lines;
  }

  std::string operator()(const Details& details) const {
    std::string lines;
    for (const auto& [name, value] : details.lines)
      lines += "- " + (name.empty() ? "" : "**" + escaped(name) + "**: ") + escaped(value) + '\n';
    return lines.empty() ? lines : lines + '\n';
  }

  std::string operator()(const Code& code) const {
    if (code.text.empty()) return {};
    std::string fence = "```";
    while (code.text.find(fence) != std::string::npos) fence += '`';
    return fence + '\n' + withoutHome(printableLines(code.text)).toStdString() + '\n' + fence +
           "\n\n";
  }

  std::string operator()(const Finding& finding) const {
    const std::string key = finding.key.empty() ? "" : " (" + finding.key + ")";
    return "### " + paragraph(finding.title + key) + paragraph(finding.text) +
           (*this)(Details{finding.lines}) + (*this)(Code{finding.code});
  }

  std::string operator()(const Table& table) const {
    std::string header = "|";
    std::string rule = "|";
    for (const Column& column : table.columns) {
      header += ' ' + escaped(column.title) + " |";
      rule += column.hasFigures() ? "--:|" : "---|";
    }
    std::string text;
    for (const Group& group : table.groups) {
      if (group.rows.empty()) continue;
      text.append(paragraph(group.title)).append(header + '\n').append(rule + '\n');
      for (const Row& row : group.rows) {
        for (const Cell& cell : row.cells) text += "| " + escaped(cell.text) + ' ';
        text += "|\n";
      }
      text += '\n' + paragraph(group.remark);
    }
    return text + paragraph(table.note);
  }

 private:
  /// The trace may be another user's.
  static QString withoutHome(const std::string& text) {
    const QString home = QDir::homePath();
    const QString own = home.size() > 1 ? QRegularExpression::escape(home) + '|' : QString();
    const QRegularExpression homes("(?:" + own + R"((?<!\w)(?:/home/[^/\s'"]+|/root))(?![\w.-]))");
    return QString::fromStdString(text).replace(homes, "~");
  }

  /// Besides marking text, a tracker takes @ for a person and # for another report.
  static std::string escaped(const std::string& text) {
    static const QRegularExpression marks(R"(([\\`*_\[\]<>|~&$#]|^[-+=]))");
    static const QRegularExpression listNumber(R"(^(\d+)([.)] ))");
    static const QRegularExpression mention(R"(([@#])(\w))");
    return withoutHome(printable(text))
        .trimmed()
        .replace(marks, R"(\\1)")
        .replace(listNumber, R"(\1\\2)")
        .replace(mention, R"(\1<!-- -->\2)")
        .toStdString();
  }

  static std::string paragraph(const std::string& text) {
    return text.empty() ? text : escaped(text) + "\n\n";
  }
};

}  // namespace clferry::report
