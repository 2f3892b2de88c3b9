#include "core/files/run_archive.hpp"

#include <QDateTime>
#include <QDir>
#include <QRegularExpression>
#include <QStandardPaths>

#include "core/files/run_file.hpp"

namespace clferry {
namespace {

constexpr qsizetype runsKept = 20;

QDir archiveFolder() {
  return {QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/clferry/runs"};
}

QString newArchivePath(QString title) {
  archiveFolder().mkpath(".");
  title.replace(QRegularExpression(R"([\x00-\x1f/\\:*?"<>|])"), " ").truncate(60);
  return archiveFolder().filePath(QDateTime::currentDateTimeUtc().toString("yyyyMMdd-HHmmss-zzz ") +
                                  title + automaticEnding);
}

}  // namespace

ArchivedRun::ArchivedRun(const QString& title)
    : writer_(newArchivePath(title), RunFileWriter::IfEmpty::dropped) {}

void ArchivedRun::append(const Event& event) {
  const bool waited = writer_.waiting();
  writer_.append(event);
  if (!waited || writer_.waiting()) return;
  for (const QFileInfo& old : archivedRuns().mid(runsKept)) QFile::remove(old.filePath());
}

QString describeArchived(const QFileInfo& file) {
  return file.lastModified().toString("yyyy-MM-dd  HH:mm:ss   ") +
         file.fileName().remove(automaticEnding).section(' ', 1);
}

// The pattern leaves alone any run that the user has saved in this folder.
QFileInfoList archivedRuns() {
  return archiveFolder().entryInfoList({QString("*") + automaticEnding}, QDir::Files,
                                       QDir::Name | QDir::Reversed);
}

}  // namespace clferry
