#pragma once

#include "core/images/loaded_image.hpp"

class QIODevice;

namespace clferry {

/// PNG, JPEG and BMP. Grey gives u8 or u16, 8-bit colour rgba8, and 16-bit colour rgba32f from 0
/// to 1. Throws InputError with the cause.
LoadedImage readWithQt(QIODevice& file);

bool pngCanHold(const Frame& frame);
[[nodiscard]] bool writePng(QIODevice& file, const Frame& frame, const Calibration& calibration);

}  // namespace clferry
