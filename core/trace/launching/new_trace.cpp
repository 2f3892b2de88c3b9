#include "core/trace/launching/new_trace.hpp"

#include <QDir>
#include <QFileInfo>
#include <QTemporaryDir>
#include <filesystem>

#include "core/files/save_file.hpp"
#include "core/trace/trace_file.hpp"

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
void withNewTrace(const Launch& launch, const std::function<void()>& start) {
  const QTemporaryDir aside(QFileInfo(launch.traceFile).dir().filePath(".clferry-XXXXXX"));
  if (!aside.isValid()) throw writeError(launch.traceFile, aside.errorString().toStdString());
  const std::filesystem::path file = launch.traceFile.toStdString();
  const std::filesystem::path older = aside.filePath("older").toStdString();
  std::error_code none;
  std::filesystem::rename(file, older, none);
  if (none && none != std::errc::no_such_file_or_directory) {
    throw writeError(launch.traceFile, none.message() + "; choose another name");
  }
  try {
    createTrace(launch.traceFile, launch.detail, launch.limit);
    start();
  } catch (...) {
    std::filesystem::remove(file, none);
    std::filesystem::rename(older, file, none);
    throw;
  }
}

}  // namespace clferry::trace
