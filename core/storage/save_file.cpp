#include "core/storage/save_file.hpp"

#include <QFile>
#include <QFileInfo>
#include <QSaveFile>

#include <fmt/format.h>

#include "core/base/system/terminal.hpp"
#include "core/storage/guard.hpp"
#include "core/storage/write_lock.hpp"

namespace clferry {
namespace {

void openToWrite(QFileDevice& file) {
  const QString path = file.fileName();
  const QFileInfo info(path);
  if (path.isEmpty()) throw writeError(path, "the name is empty; name a file");
  if (info.isDir()) throw writeError(path, "it is a folder; name a file in it");
  if (!QFileInfo(info.path()).isDir()) {
    throw writeError(path, "its folder does not exist; create it, or choose another");
  }
  if (file.open(QIODevice::WriteOnly)) return;
  std::error_code unknown;
  const std::string folder = canonical(behindLinks(path.toStdString()).parent_path(), unknown);
  if (QByteArrayView(folder).isValidUtf8()) throw writeError(path, file);
  throw writeError(path, fmt::format("the name of its folder, '{}', is not UTF-8; rename the "
                                     "folder, or choose another",
                                     QString::fromStdString(folder).toStdString()));
}

}  // namespace

InputError readError(const QString& path, std::string_view cause) {
  return InputError{fmt::format("cannot read '{}': {}", path.toStdString(), cause)};
}

InputError writeError(const QString& path, std::string_view cause) {
  return InputError{fmt::format("cannot write '{}': {}", path.toStdString(), cause)};
}

InputError writeError(const QString& path, const QFileDevice& file) {
  return writeError(path, file.errorString().toStdString() +
                              "; choose a folder that you may write to and that has room");
}

void openToRead(QFileDevice& file) {
  const QString path = file.fileName();
  if (!QFileInfo::exists(path)) throw readError(path, "there is no such file; check the name");
  if (QFileInfo(path).isDir()) throw readError(path, "it is a folder; name a file in it");
  if (!file.open(QIODevice::ReadOnly)) {
    throw readError(path, file.errorString().toStdString() + "; check who may read it");
  }
  noteInput(path.toStdString());
  if (!file.isSequential() && file.size() == 0) {
    throw readError(path, "the file is empty; save or copy it again");
  }
}

bool isSpecialFile(const QString& path) {
  const QFileInfo info(path);
  return info.exists() && !info.isFile() && !info.isDir();
}

std::filesystem::path behindLinks(const std::filesystem::path& name) {
  std::filesystem::path file = "." / name;
  std::error_code unknown;
  // Links may form a ring.
  for (int hops = 0; hops < 40 && is_symlink(file, unknown); ++hops)
    file = file.parent_path() / read_symlink(file, unknown);
  return file;
}

bool writingFailed(QFileDevice& file) {
  return (file.error() != QFileDevice::NoError || !file.flush()) && !readerHasGone(file.handle());
}

void saveFile(const QString& path, const std::function<void(QFileDevice&)>& write) {
  const auto fill = [&](QFileDevice& file) {
    openToWrite(file);
    write(file);
    if (writingFailed(file)) throw writeError(path, file);
  };
  if (isSpecialFile(path)) {
    QFile file(path);
    fill(file);
    return;
  }
  const WriteLock lock(path);
  QSaveFile file(path);
  fill(file);
  if (!file.commit()) throw writeError(path, file);
}

void checkWritable(const QString& path) {
  if (isSpecialFile(path)) return;
  QSaveFile uncommitted(path);
  openToWrite(uncommitted);
}

}  // namespace clferry
