#pragma once

#include <QStringList>

namespace clferry::trace {

/// A folder with links to this loader under both of its names, and .icd files that ocl-icd reads as
/// these drivers, in this order. It stays, for children that outlive the program.
/// Throws InputError.
QString loaderFolder(const QString& loader, const QStringList& drivers);

/// The .icd files in the order that a loader meets them, which is the file system's own.
QStringList unsortedNamesIn(const QString& folder);

}  // namespace clferry::trace
