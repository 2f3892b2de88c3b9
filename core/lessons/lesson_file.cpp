#include "core/lessons/lesson_file.hpp"

#include <QFileInfo>
#include <QStringDecoder>
#include <utility>

#include <fmt/format.h>

#include "core/base/limits.hpp"
#include "core/files/run_file.hpp"
#include "core/files/save_file.hpp"
#include "core/lessons/lesson_toml.hpp"

namespace clferry {
namespace {

InputError lessonError(const QString& path, std::string_view cause) {
  return InputError{fmt::format("cannot open the lesson '{}': {}", path.toStdString(), cause)};
}

}  // namespace

QStringList builtInLessons() {
  QStringList paths;
  for (const char* name : {"six-ways", "host-pointer-flags", "cpu-copy", "one-path", "transpose",
                           "sampling", "pinned-and-overlap"}) {
    paths.append(QString(":/lessons/%1.toml").arg(name));
  }
  return paths;
}

QString findLesson(const QString& nameOrPath) {
  QString builtIn = ":/lessons/" + nameOrPath + ".toml";
  if (builtInLessons().contains(builtIn)) return builtIn;
  if (QFileInfo::exists(nameOrPath)) return nameOrPath;
  throw InputError(
      fmt::format("'{}' is neither a lesson nor a file; 'clferry lesson' lists the lessons",
                  nameOrPath.toStdString()));
}

QByteArray lessonText(const QString& path) {
  QFile file(path);
  openToRead(file);
  QByteArray bytes = file.read(qint64{limits::lessonFileBytes} + 1);
  if (std::cmp_greater(bytes.size(), limits::lessonFileBytes)) {
    throw lessonError(path, fmt::format("it is over the limit of {}; is it a lesson?",
                                        formatBytes(limits::lessonFileBytes)));
  }
  const auto encoding = QStringConverter::encodingForData(bytes);
  if (!encoding) return bytes;
  return QString(QStringDecoder(*encoding)(bytes)).toUtf8();
}

Lesson openLesson(const QString& path) {
  // Text from a web page has no-break spaces, which look like spaces and are none to TOML.
  const std::string text = lessonText(path).replace("\u00a0", " ").toStdString();
  try {
    return parseLesson(text, QFileInfo(path));
  } catch (const InputError& error) {
    throw lessonError(path, error.what());
  }
}

Worksheet openWorksheet(const QString& path) {
  Worksheet sheet{openLesson(path)};
  for (const std::string& recording : sheet.lesson.recordings) {
    sheet.trials.emplace_back(sheet.lesson, Origin::recording,
                              std::make_shared<Run>(openRun(QString::fromStdString(recording))));
  }
  return sheet;
}

}  // namespace clferry
