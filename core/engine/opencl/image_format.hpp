#pragma once

#include <optional>
#include <string>

#include "core/base/frames/rows.hpp"
#include "core/engine/opencl/opencl.hpp"

namespace clferry {

/// The format of an image that holds such pixels exactly. There is none for f64 or rgb8.
std::optional<cl::ImageFormat> imageFormatOf(PixelType pixel);

/// The format that a sampler can interpolate: integers are read as shares of their largest.
/// There is none for those of 32 bits either.
std::optional<cl::ImageFormat> filterableFormatOf(PixelType pixel);

/// A 2D or a 3D image. The bindings have no class for both, but their calls take either in this
/// one.
using AnyImage = cl::Image2D;

AnyImage newImage(const cl::Context& context, cl_mem_flags flags, const cl::ImageFormat& format,
                  Size size, Rows host = {});

/// Whether kernels reach such an image with read_imagef, and not as integers.
bool isFloatImage(PixelType pixel);

/// "RGBA/UNORM_INT8"
std::string describe(const cl::ImageFormat& format);

}  // namespace clferry
