#pragma once

#include <QString>
#include <string>
#include <vector>

#include "core/base/frames/frame.hpp"
#include "core/base/limits.hpp"

namespace clferry {

/// How a file stored its pixels, where that is not how the frame holds them.
struct FileSamples {
  std::uint16_t format = 0;  ///< As TIFF numbers it.
  std::uint16_t bits = 0;
  std::uint16_t count = 0;
  bool premultiplied = false;
};

struct LoadedImage {
  Frame frame;
  std::vector<std::string> notices;  ///< What the user may not expect, such as pages left out.
  std::optional<FileSamples> samples{};
};

/// Throws InputError for a frame that is past the limits, or if this computer's memory cannot hold
/// so many of it. Readers ask before they allocate, since a file's header can claim any size.
void checkRoomFor(Shape shape, std::uint64_t frames = limits::framesInMemory);

/// Reads a PNG, JPEG, BMP or TIFF file by its content, keeping its depth and its values.
/// Throws InputError.
LoadedImage readImage(const QString& path);

enum class ImageFormat : std::uint8_t { png, tiff, raw };

/// The format that the name's ending asks for. Throws InputError for any other ending.
ImageFormat formatToWrite(const QString& path);

/// Throws InputError unless a file of that name can hold the frame's values exactly.
void checkCanHold(const QString& path, const Frame& frame);

/// A TIFF gets the kind of samples that the frame was read from. Throws InputError.
void writeImage(const QString& path, const Frame& frame, std::optional<FileSamples> samples = {});

}  // namespace clferry
