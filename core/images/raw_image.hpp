#pragma once

#include <QString>
#include <bit>

#include "core/images/loaded_image.hpp"

class QIODevice;

// Raw data: rows with no header or padding, whose size and pixel type the user states.
namespace clferry {

struct RawLayout {
  Shape shape;
  std::endian order = std::endian::little;

  bool operator==(const RawLayout&) const = default;
};

/// Whether the name ends in .raw, so that the user must be asked for a layout.
bool hasRawEnding(const QString& path);

/// Up to six frames of exactly `length` bytes, the likeliest first: `stated` with one thing
/// changed, then squares and the usual proportions of cameras.
std::vector<Shape> shapesThatFit(Bytes length, std::optional<Shape> stated = {});

/// "its 12,288 bytes would fit 64×48 f32 or 128×96 u8", or that nothing usual does.
std::string whatWouldFit(Bytes length, std::optional<Shape> stated = {});

/// Throws InputError unless a file of that length is one such frame, and its slices can be held.
void checkRawLength(Bytes length, Shape stated, Slices wanted = {});

/// Of `options`, the pixel type is not used. Throws InputError.
LoadedImage readRawImage(const QString& path, RawLayout layout, const ReadOptions& options = {});

/// Fills `bytes` from where the file stands, and tells of its progress. Throws InputError.
void readBytes(QIODevice& file, std::span<std::byte> bytes, const ReadOptions& options);

}  // namespace clferry
