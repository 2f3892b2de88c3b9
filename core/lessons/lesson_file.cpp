#include "core/lessons/lesson_file.hpp"

#include <QFileInfo>

#include <fmt/format.h>

#include "core/base/limits.hpp"
#include "core/lessons/lesson_toml.hpp"
#include "core/storage/run_file.hpp"
#include "core/storage/text_file.hpp"

namespace clferry {
namespace {

InputError lessonError(const QString& path, std::string_view cause) {
  return InputError{fmt::format("cannot open the lesson '{}': {}", path.toStdString(), cause)};
}

}  // namespace

QStringList builtInLessons() {
  QStringList paths;
  for (const char* name : {"six-ways", "host-pointer-flags", "cpu-copy", "one-path", "transpose",
                           "sampling", "pinned-and-overlap", "your-transpose"}) {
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

QByteArray lessonText(const QString& path) { return readTextFile(path, limits::lessonFileBytes); }

Lesson openLesson(const QString& path) {
  const std::string text = withPlainSpaces(lessonText(path));
  try {
    return parseLesson(text, QFileInfo(path));
  } catch (const InputError& error) {
    throw lessonError(path, error.what());
  }
}

Worksheet openWorksheet(const QString& path) {
  Worksheet sheet{openLesson(path)};
  for (const std::string& recording : sheet.lesson.recordings) {
    sheet.runs.emplace_back(sheet.lesson, Origin::recording,
                            std::make_shared<Run>(openRun(QString::fromStdString(recording))));
  }
  return sheet;
}

}  // namespace clferry
