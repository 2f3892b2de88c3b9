#pragma once

#include <QString>
#include <QStringList>

#include "core/images/loaded_image.hpp"

namespace clferry {

/// Those of the formats that bring their own size and pixel type, without the dot.
QStringList imageEndings();
bool hasImageEnding(const QString& path);

/// Reads an image, a volume, or a folder of one DICOM series, keeping the stored values. The
/// content tells the format, but for NIfTI and MetaImage, whose libraries go by the name. Throws
/// InputError.
LoadedImage readImage(const QString& path, const ReadOptions& options = {});

}  // namespace clferry
