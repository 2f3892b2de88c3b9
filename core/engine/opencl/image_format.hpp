#pragma once

#include <optional>
#include <string>

#include "core/base/frames/pixel.hpp"
#include "core/engine/opencl/opencl.hpp"

namespace clferry {

/// The format of an image that holds such pixels exactly. There is none for f64.
std::optional<cl::ImageFormat> imageFormatOf(PixelType pixel);

/// The format that a sampler can interpolate: integers are read as 0 to 1. Not for f64.
cl::ImageFormat filterableFormatOf(PixelType pixel);

/// Whether kernels reach such an image with read_imagef, and not with read_imageui.
bool isFloatImage(PixelType pixel);

/// "RGBA/UNORM_INT8"
std::string describe(const cl::ImageFormat& format);

}  // namespace clferry
