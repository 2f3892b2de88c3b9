#pragma once

#include <QString>

#include "core/images/loaded_image.hpp"

namespace clferry {

/// Has clferry-reader read a file of a format that it knows, such as "DICOM". A library that
/// crashes there costs a message, and a stop takes effect at once. Throws InputError.
LoadedImage readInOwnProcess(const QString& format, const QString& path,
                             const ReadOptions& options);

}  // namespace clferry
