#include "core/trace/launching/loader_folder.hpp"

#include <QCryptographicHash>
#include <QDir>
#include <QFile>
#include <QRegularExpression>
#include <QStandardPaths>
#include <QTemporaryDir>
#include <array>

#include "core/base/errors.hpp"

namespace clferry::trace {
namespace {

constexpr std::array loaderNames{"libOpenCL.so.1", "libOpenCL.so"};

bool putText(const QString& path, const QByteArray& text) {
  QFile file(path);
  return file.open(QIODevice::WriteOnly) && file.write(text) == text.size() && file.flush();
}

bool furnish(const QDir& folder, const QString& loader, const QStringList& drivers) {
  bool good = true;
  for (const char* each : loaderNames) good = good && QFile::link(loader, folder.filePath(each));
  // Names do not decide the order, so the files are made first and filled as they are then listed.
  for (qsizetype i = 0; i < drivers.size(); ++i) {
    good = good && putText(folder.filePath(QString("%1.icd").arg(i)), {});
  }
  const QStringList files = unsortedNamesIn(folder.path());
  for (qsizetype i = 0; good && i < drivers.size(); ++i) {
    good = putText(folder.filePath(files.at(i)), drivers[i].toUtf8() + '\n');
  }
  return good;
}

/// A copy of the folder, as from a backup, may list its files in another order.
bool isFurnished(const QDir& folder, const QStringList& drivers) {
  QStringList named;
  for (const QString& each : unsortedNamesIn(folder.path())) {
    QFile file(folder.filePath(each));
    if (file.open(QIODevice::ReadOnly)) named.append(QString::fromUtf8(file.readAll().trimmed()));
  }
  return named == drivers && folder.exists(loaderNames[0]) && folder.exists(loaderNames[1]);
}

/// The system's lists of paths are cut at these.
bool fitsInPathLists(const QString& path) { return !path.contains(QRegularExpression("[:; ]")); }

}  // namespace

QString loaderFolder(const QString& loader, const QStringList& drivers) {
  const QDir cache(QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation) +
                   "/clferry/loaders");
  const QByteArray content = (loader + '\n' + drivers.join('\n')).toUtf8();
  const QString key = QCryptographicHash::hash(content, QCryptographicHash::Sha1).toHex().left(16);
  for (const QString& each : cache.entryList({key + "-*"}, QDir::Dirs)) {
    if (isFurnished(cache.filePath(each), drivers)) return cache.filePath(each);
  }
  cache.mkpath(".");
  for (const QString& start : {cache.filePath(key), QDir::temp().absoluteFilePath("clferry")}) {
    if (!fitsInPathLists(start)) continue;
    QTemporaryDir folder(start + "-XXXXXX");
    if (!folder.isValid() || !furnish(folder.path(), loader, drivers)) continue;
    folder.setAutoRemove(false);
    return folder.path();
  }
  throw InputError(
      "the program needs another OpenCL loader, and no folder can be made for it; set TMPDIR to "
      "one "
      "that you may write to, with no space or colon in its name");
}

QStringList unsortedNamesIn(const QString& folder) {
  if (folder.isEmpty()) return {};
  return QDir(folder).entryList({"*.icd"}, QDir::Files | QDir::Hidden, QDir::Unsorted);
}

}  // namespace clferry::trace
