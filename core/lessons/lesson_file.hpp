#pragma once

#include <QString>

#include "core/lessons/worksheet.hpp"

namespace clferry {

/// The lessons that come with clferry, in the order of a course. Each is a path for `openLesson`.
QStringList builtInLessons();

/// A file's path, given the name of a built-in lesson or that path. Throws InputError.
QString findLesson(const QString& nameOrPath);

/// The file's text as UTF-8. Throws InputError.
QByteArray lessonText(const QString& path);

/// Throws InputError with the line and the cause.
Lesson openLesson(const QString& path);

/// The lesson with its recordings, which need no driver. Throws InputError.
Worksheet openWorksheet(const QString& path);

}  // namespace clferry
