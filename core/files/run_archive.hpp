#pragma once

#include <QFileInfoList>
#include <QString>

#include "core/files/run_writer.hpp"

// The window writes each run to a folder of its own as it goes, so that neither the next run nor a
// crash loses it.
namespace clferry {

/// The file of a run that starts now. It appears with the first sample, and only then makes room by
/// removing all but the newest runs. Throws as RunFileWriter does.
class ArchivedRun {
 public:
  explicit ArchivedRun(const QString& title);
  void append(const Event& event);

 private:
  RunFileWriter writer_;
};

/// When it was made, and its title.
QString describeArchived(const QFileInfo& file);

/// Newest first.
QFileInfoList archivedRuns();

}  // namespace clferry
