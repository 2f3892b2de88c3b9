#pragma once

#include <QUrl>

namespace clferry {

struct DroppedFiles {
  QStringList runs;
  QString image;  ///< The last, if there are several.
};

/// A folder stands for the run files in and under it. Whatever is no image is taken for a run.
DroppedFiles sortDropped(const QList<QUrl>& urls);

}  // namespace clferry
