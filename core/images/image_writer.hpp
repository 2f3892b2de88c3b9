#pragma once

#include <QString>

#include "core/images/loaded_image.hpp"

namespace clferry {

enum class ImageFormat : std::uint8_t { png, tiff, raw, npy, nifti, zippedNifti };

/// The format that the name's ending asks for. Throws InputError for any other ending.
ImageFormat formatToWrite(const QString& path);

/// Throws InputError unless a file of that name can hold the frame's values exactly, in this shape.
void checkCanHold(const QString& path, const Frame& frame, Size size);

/// The file gets the kind of samples that the frame was read from, where it can, and a NIfTI gets
/// the calibration. Throws InputError.
void writeImage(const QString& path, const Frame& frame, std::optional<FileSamples> samples = {},
                const Calibration& calibration = {});

}  // namespace clferry
