#pragma once

#include <QFileInfoList>
#include <QString>

// The window writes each run to a folder of its own as it goes, so that neither the next run nor a
// crash loses it.
namespace clferry {

/// A name for a run that starts now. Makes room by removing all but the newest runs.
QString newArchivePath(QString title);

/// When it was made, and its title.
QString describeArchived(const QFileInfo& file);

/// Newest first.
QFileInfoList archivedRuns();

}  // namespace clferry
