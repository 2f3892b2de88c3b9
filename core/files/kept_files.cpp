#include "core/files/kept_files.hpp"

#include <QDateTime>
#include <QRegularExpression>
#include <QStandardPaths>

namespace clferry {

QDir KeptFiles::folder() const {
  return {QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/clferry/" +
          noun + 's'};
}

QString KeptFiles::newPath(QString title) const {
  folder().mkpath(".");
  title.replace(QRegularExpression(R"([\x00-\x1f/\\:*?"<>|])"), " ").truncate(60);
  const QString time = QDateTime::currentDateTimeUtc().toString("yyyyMMdd-HHmmss-zzz");
  return folder().filePath((time + ' ' + title).trimmed() + ending);
}

QFileInfoList KeptFiles::all() const {
  return folder().entryInfoList({QString("*") + ending}, QDir::Files, QDir::Name | QDir::Reversed);
}

QFileInfoList KeptFiles::surplus() const {
  QFileInfoList staying = all();
  QFileInfoList going;
  Bytes taken = bytesIn(staying);
  if (taken <= room) return {};
  while (staying.size() > 1 && taken > room / 4 * 3) {
    going.prepend(staying.takeLast());
    taken -= static_cast<Bytes>(going.front().size());
  }
  return going;
}

QString KeptFiles::describe(const QFileInfo& file) const {
  return (file.lastModified().toString("yyyy-MM-dd  HH:mm:ss   ") +
          file.fileName().remove(ending).section(' ', 1))
      .trimmed();
}

Bytes bytesIn(const QFileInfoList& files) {
  Bytes sum = 0;
  for (const QFileInfo& file : files) sum += static_cast<Bytes>(file.size());
  return sum;
}

}  // namespace clferry
