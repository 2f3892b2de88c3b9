#pragma once

#include <QString>

#include "core/images/loaded_image.hpp"
#include "core/storage/file_kind.hpp"

namespace clferry {

/// The format that the name's ending asks for. Throws InputError for any other ending.
FileKind formatToWrite(const QString& path);

/// Readies an image for a file of that name, in which it will have this size. For a format with no
/// rescale, it gets its real values. Gives notices of that, and of what the format cannot say.
/// Throws InputError if the file would change or misplace a value.
std::vector<std::string> fitToFile(const QString& path, LoadedImage& image, Size size);

/// The file gets the kind of samples that the frame was read from, and as much of the calibration
/// as its format can say. Throws InputError.
void writeImage(const QString& path, const Frame& frame, std::optional<FileSamples> samples = {},
                const Calibration& calibration = {});

}  // namespace clferry
