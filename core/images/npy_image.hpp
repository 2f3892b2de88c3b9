#pragma once

#include "core/images/loaded_image.hpp"

class QFileDevice;

// NumPy's arrays. Their axes are (slices, rows, columns), and a colour's channels come last.
namespace clferry {

inline constexpr std::string_view npyMark = "\x93NUMPY";

/// Throws InputError.
LoadedImage readNpy(QFileDevice& file, const ReadOptions& options);

/// All that comes before the pixels.
std::string npyHeader(Size size, PixelLayout layout);

}  // namespace clferry
