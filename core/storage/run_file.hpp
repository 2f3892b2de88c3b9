#pragma once

#include <QIODevice>
#include <QStringList>

#include "core/analysis/changes/named_run.hpp"

namespace clferry {

/// The ending of the runs that the window saves by itself, whose names are not the user's.
inline constexpr const char* automaticEnding = ".auto.jsonl";

/// Writes a whole run at once.
void writeRun(QIODevice& out, const Run& run);

/// Replays a file, which has a run for each device. A run that ends early gives all that it has,
/// with the unfinished cases cancelled, and with a notice if it is cut in mid-line and another
/// follows. Throws InputError with the line and the cause.
std::vector<Run> readRuns(const QString& path);

/// The same for a file that must hold a single run.
Run openRun(const QString& path);

/// The runs of a file with their results, named after it.
std::vector<NamedRun> openRuns(const QString& path);

/// The run files in and under a folder, in order.
QStringList runFilesUnder(const QString& folder);

}  // namespace clferry
