#include "ui/workbench/run_archive.hpp"

#include <QDateTime>
#include <QDir>
#include <QRegularExpression>
#include <QStandardPaths>

#include "core/files/run_file.hpp"

namespace clferry {
namespace {

constexpr qsizetype runsKept = 20;

QDir folder() {
  return {QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/clferry/runs"};
}

}  // namespace

QString newArchivePath(QString title) {
  folder().mkpath(".");
  for (const QFileInfo& old : archivedRuns().mid(runsKept - 1)) QFile::remove(old.filePath());
  title.replace(QRegularExpression(R"([\x00-\x1f/\\:*?"<>|])"), " ").truncate(60);
  return folder().filePath(QDateTime::currentDateTimeUtc().toString("yyyyMMdd-HHmmss-zzz ") +
                           title + automaticEnding);
}

QString describeArchived(const QFileInfo& file) {
  return file.lastModified().toString("yyyy-MM-dd  HH:mm:ss   ") +
         file.fileName().remove(automaticEnding).section(' ', 1);
}

// The pattern leaves alone any run that the user has saved in this folder.
QFileInfoList archivedRuns() {
  return folder().entryInfoList({QString("*") + automaticEnding}, QDir::Files,
                                QDir::Name | QDir::Reversed);
}

}  // namespace clferry
