#include "core/trace/launching/new_trace.hpp"

#include <QDir>
#include <QFileInfo>
#include <filesystem>

#include "core/storage/save_file.hpp"
#include "core/storage/write_lock.hpp"

namespace clferry::trace {

QString tracePathOf(const QString& file) {
  if (isSpecialFile(file)) throw writeError(file, "a trace needs an ordinary file; name one");
  checkWritable(file);
  QFileInfo target(file);
  // A link's target need not exist yet, and links may form a ring.
  for (int hops = 0; hops < 40 && target.isSymLink(); ++hops)
    target.setFile(target.symLinkTarget());
  return QDir(QFileInfo(target.path()).canonicalFilePath()).filePath(target.fileName());
}

// The older file is moved and not overwritten, since its program's children may still have it
// mapped.
OlderTrace::OlderTrace(const QString& file)
    : path_(tracePathOf(file)), aside_(QFileInfo(path_).dir().filePath(".clferry-XXXXXX")) {
  if (!aside_.isValid()) throw writeError(file, aside_.errorString().toStdString());
  const WriteLock free(path_);
  std::error_code error;
  std::filesystem::rename(path_.toStdString(), aside_.filePath("older").toStdString(), error);
  if (error && error != std::errc::no_such_file_or_directory)
    throw writeError(file, error.message() + "; choose another name");
  comesBack_ = !error;
}

OlderTrace::~OlderTrace() {
  if (!comesBack_) return;
  std::error_code error;
  std::filesystem::rename(aside_.filePath("older").toStdString(), path_.toStdString(), error);
  aside_.setAutoRemove(!error);
}

bool isEmptyResult(const Trace& trace) {
  const bool worked = std::ranges::any_of(
      trace.calls, [](const Call& call) { return call.runsKernels() || call.isTransfer(); });
  return !worked && (trace.calls.empty() || trace.status != 0);
}

bool OlderTrace::giveWayTo(const Trace& newer) {
  if (!isEmptyResult(newer)) comesBack_ = false;
  return !comesBack_;
}

}  // namespace clferry::trace
