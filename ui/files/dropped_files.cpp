#include "ui/files/dropped_files.hpp"

#include <QFileInfo>

#include "core/files/run_file.hpp"
#include "ui/files/image_opener.hpp"

namespace clferry {

DroppedFiles sortDropped(const QList<QUrl>& urls) {
  DroppedFiles files;
  for (const QUrl& url : urls) {
    if (!url.isLocalFile()) continue;
    const QFileInfo file(url.toLocalFile());
    if (file.isDir()) {
      files.runs.append(runFilesUnder(file.filePath()));
    } else if (hasImageEnding(file.filePath())) {
      files.image = file.filePath();
    } else {
      files.runs.append(file.filePath());
    }
  }
  files.runs.sort();
  return files;
}

}  // namespace clferry
