#include "core/files/run_file.hpp"

#include <QFileInfo>
#include <QTextStream>

#include <fmt/core.h>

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

void replay(std::optional<Run>& run, const Event& event) {
  if (run) {
    run->apply(event);
  } else if (const auto* start = std::get_if<RunStarted>(&event)) {
    run.emplace(*start);
  } else {
    throw std::invalid_argument("the line that starts the run is missing");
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
  if (std::holds_alternative<RunFinished>(event) && !previous_.isEmpty()) QFile::remove(previous_);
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

Run openRun(const QString& path) {
  QFile file(path);
  openToRead(file);
  if (static_cast<Bytes>(file.size()) > limits::runFileBytes) {
    throw readError(path, fmt::format("it is over the limit of {} for a run file; open another",
                                      formatBytes(limits::runFileBytes)));
  }
  const auto notARun = [&](std::string_view why) {
    return readError(path, fmt::format("it is not a clferry run ({}); choose a .jsonl file that "
                                       "'clferry run -o' or the window saved",
                                       why));
  };
  std::optional<Run> run;
  QTextStream text(&file);
  QString line;
  for (std::size_t number = 1; text.readLineInto(&line); ++number) {
    if (line.trimmed().isEmpty()) continue;
    try {
      replay(run, decodeEvent(line.toStdString()));
    } catch (const InputError& error) {
      throw readError(path, error.what());
    } catch (const std::invalid_argument& error) {
      if (!run) throw notARun(fmt::format("line {}: {}", number, error.what()));
      // A program that is killed can leave half a line at the end.
      if (text.atEnd() && !run->finished()) break;
      throw readError(path, fmt::format("line {} is damaged: {}; cut the file there to open the "
                                        "part before it",
                                        number, error.what()));
    }
  }
  if (!run) throw notARun("it is blank");
  if (!run->finished()) {
    for (const Event& event : run->cancellation("the file ends before the case did")) {
      run->apply(event);
    }
  }
  return std::move(*run);
}

}  // namespace clferry
