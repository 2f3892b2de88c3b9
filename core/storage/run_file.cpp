#include "core/storage/run_file.hpp"

#include <QDirIterator>
#include <QFile>
#include <QFileInfo>
#include <QTextStream>
#include <optional>
#include <utility>

#include <fmt/format.h>

#include "core/base/limits.hpp"
#include "core/run/json.hpp"
#include "core/storage/save_file.hpp"

namespace clferry {
namespace {

/// How a run's first line begins. Inside a JSON string its quotes would be escaped.
constexpr QStringView runMark = uR"({"event":"run-started")";

void endEarly(Run& run) {
  if (run.finished()) return;
  for (const Event& event : run.cancellation("the file ends before the case did")) run.apply(event);
}

InputError notARun(const QString& path, std::string_view why) {
  return readError(path, fmt::format("it is not a clferry run ({}); choose a .jsonl file that "
                                     "'clferry run -o' or the window saved",
                                     why));
}

/// Adds a file's lines up to runs. A program that is killed can leave half a line, so the last
/// line of an unfinished run may be damaged, whether the file ends there or another run begins.
class RunReader {
 public:
  explicit RunReader(QString path) : path_(std::move(path)) {}

  void takeLine(QStringView line) {
    ++number_;
    while (!line.isEmpty()) {
      const qsizetype next = line.indexOf(runMark, 1);
      const QStringView piece = next < 0 ? line : line.first(next);
      if (!piece.trimmed().isEmpty()) takePiece(piece);
      line = line.sliced(piece.size());
    }
  }

  std::vector<Run> finish() {
    if (runs_.empty()) throw cut_ ? cut_->refusal : notARun(path_, "it is blank");
    std::ranges::for_each(runs_, endEarly);
    return std::move(runs_);
  }

 private:
  struct Cut {
    std::size_t line = 0;
    InputError refusal;  ///< For when it proves to be no run's last line.
  };

  void takePiece(QStringView piece) {
    if (cut_ && !piece.startsWith(runMark)) throw InputError(cut_->refusal);
    try {
      take(decodeEvent(piece.toString().toStdString()));
    } catch (const InputError& error) {
      throw readError(path_, error.what());
    } catch (const std::invalid_argument& error) {
      const bool startsRun = piece.startsWith(runMark) || runMark.startsWith(piece);
      if (!startsRun && !inRun()) throw refusalOf(piece, error.what());
      if (!cut_) cut_ = Cut{number_, refusalOf(piece, error.what())};
    }
  }

  void take(Event event) {
    auto* start = std::get_if<RunStarted>(&event);
    if (start == nullptr) {
      if (runs_.empty()) throw std::invalid_argument("the line that starts the run is missing");
      runs_.back().apply(event);
      return;
    }
    const std::size_t told = runs_.size() - (inRun() ? 1 : 0);
    runs_.emplace_back(std::move(*start));
    if (const auto cut = std::exchange(cut_, std::nullopt)) {
      runs_[told].apply(Notice{
          fmt::format("a run in '{}' is cut short in line {}, and another follows; only the rest "
                      "of that line was left out",
                      QFileInfo(path_).fileName().toStdString(), cut->line)});
    }
  }

  [[nodiscard]] bool inRun() const { return !runs_.empty() && !runs_.back().finished(); }

  [[nodiscard]] InputError refusalOf(QStringView piece, std::string_view cause) const {
    if (!runs_.empty()) {
      return readError(path_, fmt::format("line {} is damaged: {}; cut the file there to open the "
                                          "part before it",
                                          number_, cause));
    }
    if (piece.contains(u"}\r{")) {
      return readError(path_, "its lines end in a lone CR; save it with LF or CRLF line ends");
    }
    return notARun(path_, fmt::format("line {}: {}", number_, cause));
  }

  QString path_;
  std::size_t number_ = 0;
  std::vector<Run> runs_;
  std::optional<Cut> cut_;
};

}  // namespace

void writeRun(QIODevice& out, const Run& run) {
  run.replay([&](const Event& event) {
    const std::string line = encode(event) + '\n';
    out.write(line.data(), std::ssize(line));
  });
}

std::vector<Run> readRuns(const QString& path) {
  QFile file(path);
  openToRead(file);
  if (std::cmp_greater(file.size(), limits::runFileBytes)) {
    throw readError(path, fmt::format("it is over the limit of {} for a run file; open another",
                                      formatBytes(limits::runFileBytes)));
  }
  RunReader reader(path);
  QTextStream text(&file);
  QString line;
  // No line of ours is this long. A longer one comes in pieces, of which the first is not JSON.
  constexpr qint64 longestLine = qint64{16} << 20;
  while (text.readLineInto(&line, longestLine)) reader.takeLine(line);
  return reader.finish();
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

QStringList runFilesUnder(const QString& folder) {
  QStringList files;
  QDirIterator inside(folder, {"*.jsonl"}, QDir::Files, QDirIterator::Subdirectories);
  while (inside.hasNext()) files.append(inside.next());
  files.sort();
  return files;
}

}  // namespace clferry
