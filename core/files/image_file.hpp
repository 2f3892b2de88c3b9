#pragma once

#include <QString>
#include <string>
#include <vector>

#include "core/model/frame.hpp"

namespace clferry {

struct LoadedImage {
  Frame frame;
  std::vector<std::string> notices;  ///< What the user may not expect, such as pages left out.
};

/// Reads a PNG, JPEG, BMP or TIFF file by its content, keeping its depth and its values.
/// Throws InputError.
LoadedImage readImage(const QString& path);

enum class ImageFormat : std::uint8_t { png, tiff, raw };

/// The format that the name's ending asks for. Throws InputError for any other ending.
ImageFormat formatToWrite(const QString& path);

/// Throws InputError unless a file of that name can hold the frame's values exactly.
void checkCanHold(const QString& path, const Frame& frame);

/// Throws InputError.
void writeImage(const QString& path, const Frame& frame);

}  // namespace clferry
