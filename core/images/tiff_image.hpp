#pragma once

#include "core/images/loaded_image.hpp"

class QFileDevice;

namespace clferry {

/// The first page or the wanted slices, in the smallest pixel type that holds their values. Throws
/// InputError.
LoadedImage readTiff(QFileDevice& file, const ReadOptions& options);

[[nodiscard]] bool writeTiff(QFileDevice& file, const Frame& frame,
                             std::optional<FileSamples> wanted, const Calibration& calibration);

}  // namespace clferry
