#include "ui/run_archive.hpp"

#include <QDateTime>
#include <QDir>
#include <QStandardPaths>

namespace clferry {
namespace {

constexpr qsizetype runsKept = 20;

QDir folder() {
  return {QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/clferry/runs"};
}

}  // namespace

QString newArchivePath() {
  folder().mkpath(".");
  for (const QFileInfo& old : archivedRuns().mid(runsKept - 1)) QFile::remove(old.filePath());
  return folder().filePath(QDateTime::currentDateTimeUtc().toString("yyyyMMdd-HHmmss-zzz") +
                           ".auto.jsonl");
}

// The pattern leaves alone any run that the user has saved in this folder.
QFileInfoList archivedRuns() {
  return folder().entryInfoList({"*.auto.jsonl"}, QDir::Files, QDir::Name | QDir::Reversed);
}

}  // namespace clferry
