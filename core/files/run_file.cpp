#include "core/files/run_file.hpp"

#include <QFileInfo>
#include <QTextStream>
#include <utility>

#include <fmt/format.h>

#include "core/files/save_file.hpp"
#include "core/model/json.hpp"
#include "core/model/limits.hpp"

namespace clferry {
namespace {

bool writeLine(QIODevice& file, const Event& event) {
  const std::string line = encode(event) + '\n';
  return file.write(line.data(), std::ssize(line)) == std::ssize(line);
}

/// A name beside `path` that no file has.
QString asideName(const QString& path) {
  QString aside = path + ".previous";
  for (int n = 2; QFileInfo::exists(aside); ++n) aside = path + ".previous" + QString::number(n);
  return aside;
}

void endEarly(Run& run) {
  if (run.finished()) return;
  for (const Event& event : run.cancellation("the file ends before the case did")) run.apply(event);
}

void takeIn(std::vector<Run>& runs, Event event) {
  if (auto* start = std::get_if<RunStarted>(&event)) {
    runs.emplace_back(std::move(*start));
  } else if (runs.empty()) {
    throw std::invalid_argument("the line that starts the run is missing");
  } else {
    runs.back().apply(event);
  }
}

}  // namespace

RunFileWriter::RunFileWriter(const QString& path) : path_(path), file_(path) {
  checkWritable(path);
  if (const QFileInfo older(path); older.isFile()) {
    file_.setFileName(older.canonicalFilePath());
    previous_ = asideName(file_.fileName());
    if (QFile file(file_.fileName()); !file.rename(previous_)) throw writeError(path, file);
  }
  if (!file_.open(QIODevice::WriteOnly | QIODevice::Unbuffered)) fail();
}

void RunFileWriter::append(const Event& event) {
  if (!file_.isOpen()) return;
  if (!writeLine(file_, event)) fail();
  whole_ = std::holds_alternative<RunFinished>(event);
}

RunFileWriter::~RunFileWriter() {
  if (whole_ && file_.isOpen() && !previous_.isEmpty()) QFile::remove(previous_);
}

void RunFileWriter::fail() {
  const InputError error = writeError(path_, file_);
  file_.close();
  if (!previous_.isEmpty()) {
    file_.remove();
    QFile::rename(previous_, file_.fileName());
  }
  throw InputError(error);
}

void writeRun(QIODevice& out, const Run& run) {
  run.replay([&](const Event& event) { writeLine(out, event); });
}

std::vector<Run> readRuns(const QString& path) {
  QFile file(path);
  openToRead(file);
  if (std::cmp_greater(file.size(), limits::runFileBytes)) {
    throw readError(path, fmt::format("it is over the limit of {} for a run file; open another",
                                      formatBytes(limits::runFileBytes)));
  }
  const auto notARun = [&](std::string_view why) {
    return readError(path, fmt::format("it is not a clferry run ({}); choose a .jsonl file that "
                                       "'clferry run -o' or the window saved",
                                       why));
  };
  std::vector<Run> runs;
  QTextStream text(&file);
  QString line;
  // No line of ours is this long. A longer one comes in pieces, of which the first is not JSON.
  constexpr qint64 longestLine = qint64{16} << 20;
  for (std::size_t number = 1; text.readLineInto(&line, longestLine); ++number) {
    if (QStringView(line).trimmed().isEmpty()) continue;
    try {
      takeIn(runs, decodeEvent(line.toStdString()));
    } catch (const InputError& error) {
      throw readError(path, error.what());
    } catch (const std::invalid_argument& error) {
      if (runs.empty() && line.contains("}\r{")) {
        throw readError(path, "its lines end in a lone CR; save it with LF or CRLF line ends");
      }
      if (runs.empty()) throw notARun(fmt::format("line {}: {}", number, error.what()));
      // A program that is killed can leave half a line at the end.
      if (text.atEnd() && !runs.back().finished()) break;
      throw readError(path, fmt::format("line {} is damaged: {}; cut the file there to open the "
                                        "part before it",
                                        number, error.what()));
    }
  }
  if (runs.empty()) throw notARun("it is blank");
  std::ranges::for_each(runs, endEarly);
  return runs;
}

Run openRun(const QString& path) {
  auto runs = readRuns(path);
  if (runs.size() == 1) return std::move(runs.front());
  throw readError(path, fmt::format("it holds {} runs; name a file with one", runs.size()));
}

std::vector<NamedRun> openRuns(const QString& path) {
  const QString name = path.endsWith(automaticEnding) ? "" : QFileInfo(path).completeBaseName();
  std::vector<NamedRun> runs;
  for (Run& run : readRuns(path)) {
    runs.emplace_back(std::make_shared<const Run>(std::move(run)), name.toStdString());
  }
  nameRuns(runs);
  return runs;
}

}  // namespace clferry
