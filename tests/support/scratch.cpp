#include "tests/support/scratch.hpp"

#include <csignal>

#include <sys/resource.h>

namespace clferry::test {
namespace {

Bytes swapFileSizeLimit(Bytes bytes) {
  rlimit limit{};
  getrlimit(RLIMIT_FSIZE, &limit);
  const Bytes before = std::exchange(limit.rlim_cur, bytes);
  setrlimit(RLIMIT_FSIZE, &limit);
  return before;
}

std::vector<std::vector<std::string>> splitCsv(std::string_view text) {
  std::vector<std::vector<std::string>> lines{{""}};
  bool quoted = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (quoted && text.substr(i, 2) == "\"\"") {
      lines.back().back() += text[i++];
    } else if (text[i] == '"') {
      quoted = !quoted;
    } else if (!quoted && text[i] == ',') {
      lines.back().emplace_back();
    } else if (!quoted && text.substr(i, 2) == "\r\n") {
      lines.push_back({""});
      ++i;
    } else {
      lines.back().back() += text[i];
    }
  }
  lines.pop_back();
  return lines;
}

}  // namespace

QString Scratch::write(const QString& name, const QByteArray& content) const {
  QFile file(path(name));
  if (!file.open(QIODevice::WriteOnly)) throw std::runtime_error("cannot write a test file");
  file.write(content);
  return file.fileName();
}

QByteArray Scratch::read(const QString& name) const {
  QFile file(path(name));
  return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

QStringList Scratch::names() const { return QDir(path()).entryList(QDir::Files | QDir::Hidden); }

std::vector<CsvRow> parseCsv(const QByteArray& text) {
  const auto lines = splitCsv(text.toStdString());
  std::vector<CsvRow> rows;
  for (std::size_t line = 1; line < lines.size(); ++line) {
    if (lines[line].size() != lines[0].size()) throw std::runtime_error("a CSV row is ragged");
    CsvRow& row = rows.emplace_back();
    for (std::size_t i = 0; i < lines[0].size(); ++i) row[lines[0][i]] = lines[line][i];
  }
  return rows;
}

CsvRow rowWith(const std::vector<CsvRow>& rows, const std::string& column,
               const std::string& value) {
  for (const CsvRow& row : rows) {
    if (row.at(column) == value) return row;
  }
  throw std::runtime_error("no row has " + value);
}

double number(const std::string& cell) {
  bool good = false;
  const double value = QByteArray::fromStdString(cell).toDouble(&good);
  if (!good) throw std::runtime_error("'" + cell + "' is not a number");
  return value;
}

OnlyDriver::OnlyDriver(const QByteArray& library) {
  for (const char* variable : {"OCL_ICD_VENDORS", "OCL_ICD_FILENAMES"}) {
    before_[variable] = qgetenv(variable);
    qunsetenv(variable);
  }
  if (!library.isEmpty()) vendors_.write("only.icd", library);
  qputenv("OCL_ICD_VENDORS", vendors_.path().toLocal8Bit());
}

OnlyDriver::~OnlyDriver() {
  for (const auto& [variable, value] : before_) {
    qunsetenv(variable);
    if (!value.isEmpty()) qputenv(variable, value);
  }
}

FullDisk::FullDisk(Bytes bytes) : before_(swapFileSizeLimit(bytes)) {
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
}

FullDisk::~FullDisk() { swapFileSizeLimit(before_); }

}  // namespace clferry::test
