#include "core/files/write_lock.hpp"

#include <QDir>
#include <QFileInfo>

#include "core/files/save_file.hpp"

namespace clferry {
namespace {

QString lockNameFor(const QString& path) {
  QFileInfo file(path);
  // A link's target need not exist yet, and links may form a ring.
  for (int hops = 0; hops < 40 && file.isSymLink(); ++hops) file.setFile(file.symLinkTarget());
  return file.absoluteDir().filePath("." + file.fileName() + ".clferry-lock");
}

}  // namespace

WriteLock::WriteLock(const QString& path) : lock_(lockNameFor(path)) {
  if (isSpecialFile(path) || lock_.tryLock(0) || lock_.error() != QLockFile::LockFailedError)
    return;
  throw writeError(path,
                   "another clferry is writing it; wait for that one, or choose another name");
}

}  // namespace clferry
