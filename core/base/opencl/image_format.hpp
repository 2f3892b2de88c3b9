#pragma once

#include "core/base/opencl/element.hpp"

namespace clferry {

/// A channel order and a channel type, as OpenCL numbers them.
struct ClImageFormat {
  std::uint32_t order = 0;
  std::uint32_t type = 0;

  bool operator==(const ClImageFormat&) const = default;
};

/// "RGBA/UNORM_INT8"
std::string describe(ClImageFormat format);

/// The reverse. Throws InputError, also for a format whose channels are packed.
ClImageFormat parseImageFormat(std::string_view text);

/// One pixel of such an image, as the host holds it. None if its channels are packed.
std::optional<Element> elementOf(ClImageFormat format);

/// Which of read_imagef, read_imageui and read_imagei, or of their twins for writing, a kernel
/// uses.
enum class ImageAccess : std::uint8_t { floats, unsignedIntegers, signedIntegers };
constexpr auto namesOf(ImageAccess) { return names("f", "ui", "i"); }

/// None if that access cannot reach such pixels.
std::optional<ClImageFormat> imageFormatFor(PixelType pixel, ImageAccess access);

// For an image that gives every pixel back exactly. Halves travel as bits: PoCL lists
// R/HALF_FLOAT, but its kernels cannot read or write it.
ImageAccess exactAccessTo(PixelType pixel);
std::optional<ClImageFormat> exactFormatOf(PixelType pixel);

}  // namespace clferry
