#include "ui/lessons/saved_progress.hpp"

#include <QCryptographicHash>
#include <QDir>
#include <QSettings>
#include <QStandardPaths>

#include "core/storage/run_file.hpp"
#include "core/storage/save_file.hpp"
#include "ui/widgets/labels.hpp"

namespace clferry {
namespace {

QString digestText(const QByteArray& bytes) {
  return QCryptographicHash::hash(bytes, QCryptographicHash::Sha256).toHex().left(12);
}

/// Two teachers' files may have one name.
QString idOf(const QString& path) {
  const QFileInfo file(path);
  return file.completeBaseName() + "-" + digestText(file.absoluteFilePath().toUtf8());
}

QString runFileOf(const QString& path, qsizetype number) {
  return QString("%1/clferry/lessons/%2-%3.jsonl")
      .arg(QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation), idOf(path),
           QString::number(number + 1));
}

QString digestOfClaims(const Lesson& lesson) {
  QByteArray all;
  for (const Claim& claim : lesson.claims) all += QByteArray::fromStdString(claim.says) + '\n';
  return digestText(all);
}

struct ProgressSettings : QSettings {
  explicit ProgressSettings(const QString& path) { beginGroup("lessonProgress/" + idOf(path)); }
};

}  // namespace

void saveProgress(const QString& path, const Worksheet& sheet, Reached reached) {
  QStringList predictions;
  for (const auto& each : sheet.predictions) predictions << (each ? qtText(name(*each)) : "none");
  QSettings().setValue("student", qtText(sheet.student));
  ProgressSettings saved(path);
  saved.setValue("claims", digestOfClaims(sheet.lesson));
  saved.setValue("predictions", predictions);
  saved.setValue("answer", qtText(sheet.answer));
  saved.setValue("reached", static_cast<int>(reached));
}

void saveLiveRuns(const QString& path, const Worksheet& sheet) {
  QStringList options;
  for (const JudgedRun& judged : sheet.runs) {
    if (judged.origin != Origin::live) continue;
    const QString file = runFileOf(path, options.size());
    QDir().mkpath(QFileInfo(file).path());
    saveFile(file, [&](QIODevice& out) { writeRun(out, *judged.run); });
    options << " " + qtText(describe(judged.changes));
  }
  ProgressSettings(path).setValue("runs", options);
}

Reached restoreProgress(const QString& path, Worksheet& sheet) {
  const ProgressSettings saved(path);
  sheet.student = QSettings().value("student").toString().toStdString();
  sheet.answer = saved.value("answer").toString().toStdString();
  const QStringList predictions = saved.value("predictions").toStringList();
  // A new version may reword the claims of its own lessons.
  const bool reworded = path.startsWith(':') && predictions.size() == std::ssize(sheet.predictions);
  if (saved.value("claims") != digestOfClaims(sheet.lesson) && !reworded) {
    forgetProgress(path);
    saveProgress(path, sheet, Reached::prediction);
    return Reached::prediction;
  }
  for (qsizetype i = 0; auto& each : sheet.predictions)
    each = fromName<Ruling>(predictions.value(i++).toStdString());
  const QStringList runs = saved.value("runs").toStringList();
  for (qsizetype i = 0; i < runs.size(); ++i) {
    sheet.add({sheet.lesson, Origin::live, std::make_shared<Run>(openRun(runFileOf(path, i))),
               parseOptions(runs[i].toStdString())});
  }
  const int furthest = static_cast<int>(sheet.runs.empty() ? Reached::run : Reached::verdicts);
  return static_cast<Reached>(std::clamp(saved.value("reached").toInt(), 0, furthest));
}

void forgetProgress(const QString& path) {
  ProgressSettings saved(path);
  for (qsizetype i = 0; i < saved.value("runs").toStringList().size(); ++i)
    QFile::remove(runFileOf(path, i));
  saved.remove({});
}

}  // namespace clferry
