#pragma once

#include "core/images/loaded_image.hpp"
#include "core/images/tiff_handle.hpp"

namespace clferry {

/// A picture's palette gives its colours. That of a stack or a measurement only says how to show
/// its values, and so goes into the calibration.
enum class Palette : std::uint8_t { applied, kept };

/// The current page, upright. Throws InputError.
LoadedImage readTiffPage(const TiffHandle& tiff, Palette palette);

}  // namespace clferry
