#pragma once

#include <QString>

#include "core/lessons/worksheet.hpp"

// A student's way through each lesson is kept between starts: their words in the settings, and
// their runs as run files.
namespace clferry {

/// How far the student has come, beside what the worksheet holds.
enum class Reached : std::uint8_t { prediction, run, verdicts };

/// `path` is the lesson's.
void saveProgress(const QString& path, const Worksheet& sheet, Reached reached);
/// Throws InputError.
void saveLiveRuns(const QString& path, const Worksheet& sheet);

/// Adds what was saved to a fresh worksheet. Progress through a lesson whose claims have changed
/// since is forgotten, but for the student's own words. Throws InputError for a run that cannot be
/// read.
Reached restoreProgress(const QString& path, Worksheet& sheet);

void forgetProgress(const QString& path);

}  // namespace clferry
