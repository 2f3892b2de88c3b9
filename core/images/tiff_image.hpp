#pragma once

#include "core/images/image_file.hpp"

class QFileDevice;

namespace clferry {

/// The first page, in the smallest pixel type that holds its values. Throws InputError.
LoadedImage readTiff(QFileDevice& file);

[[nodiscard]] bool writeTiff(QFileDevice& file, const Frame& frame,
                             std::optional<FileSamples> wanted);

}  // namespace clferry
