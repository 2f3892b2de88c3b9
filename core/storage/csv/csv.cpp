#include "core/storage/csv/csv.hpp"

#include <QIODevice>

#include <fmt/format.h>

#include "core/storage/printable.hpp"

namespace clferry {
namespace {

void writeLine(QIODevice& out, std::span<const NamedCell> fields, auto textOf) {
  std::string line;
  for (const NamedCell& field : fields) line.append(textOf(field)).push_back(',');
  line.back() = '\r';
  line.push_back('\n');
  out.write(line.data(), std::ssize(line));
}

}  // namespace

Cell::Cell(std::string_view given) {
  const std::string text = printableLines(given);
  const auto first = text.find_first_not_of(' ');
  if (first != std::string_view::npos && first == text.find_first_of("=+-@\t\r")) text_ = "'";
  for (const char c : text) text_.append(c == '"' ? 2 : 1, c);
  if (text.find_first_of(",;\"\r\n\t") != std::string_view::npos) text_ = '"' + text_ + '"';
}

Cell::Cell(double number) : text_(fmt::format("{:.9g}", number)) {}

void CsvWriter::header(std::span<const NamedCell> fields) {
  if (!hasHeader_) writeLine(*out_, fields, [](const NamedCell& field) { return field.column; });
  hasHeader_ = true;
}

void CsvWriter::row(std::span<const NamedCell> fields) {
  header(fields);
  writeLine(*out_, fields, [](const NamedCell& field) { return field.cell.text(); });
}

}  // namespace clferry
