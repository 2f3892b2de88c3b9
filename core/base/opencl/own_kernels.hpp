#pragma once

#include <string>
#include <string_view>

#include "core/base/frames/shape.hpp"

// How clferry's own kernels are built, in the benchmarks and in the code that advice writes.
namespace clferry {

/// Comes before each source.
inline constexpr std::string_view kernelPrelude =
    R"(// The embedded profile may lack 64-bit integers.
#if defined(__EMBEDDED_PROFILE__) && !defined(cles_khr_int64) && !defined(cl_khr_fp64)
#define long int
#define ulong uint
#endif
#ifdef cl_khr_3d_image_writes
#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable
#endif
// A packed colour. A uchar3 would take four bytes.
typedef struct { uchar channels[3]; } Rgb;
)";

/// PIXEL and PIXEL_BYTES. Pixels move as unsigned bits, so types of one size share a build.
std::string bufferDefines(PixelType pixel);

/// READ and WRITE, the functions for such an image; IMAGE, its type; and PLACE, the parts of an
/// int4 that it takes as a position.
std::string imageDefines(Shape shape);

}  // namespace clferry
