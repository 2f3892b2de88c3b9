#include "core/engine/opencl/image_format.hpp"

#include <span>

#include <fmt/format.h>

namespace clferry {
namespace {

/// The specification numbers channel orders, and channel types, consecutively.
std::string nameOf(cl_uint value, cl_uint first, std::span<const std::string_view> words) {
  if (value < first || value - first >= words.size()) return fmt::format("{:#x}", value);
  return std::string(words[value - first]);
}

}  // namespace

std::optional<cl::ImageFormat> imageFormatOf(PixelType pixel) {
  switch (pixel) {
    case PixelType::u8: return cl::ImageFormat(CL_R, CL_UNSIGNED_INT8);
    // Halves travel as bits: PoCL lists R/HALF_FLOAT, but its kernels cannot read or write it.
    case PixelType::f16:
    case PixelType::u16: return cl::ImageFormat(CL_R, CL_UNSIGNED_INT16);
    case PixelType::f32: return cl::ImageFormat(CL_R, CL_FLOAT);
    case PixelType::rgba8: return cl::ImageFormat(CL_RGBA, CL_UNSIGNED_INT8);
    case PixelType::rgba32f: return cl::ImageFormat(CL_RGBA, CL_FLOAT);
    case PixelType::f64: break;
  }
  return std::nullopt;
}

cl::ImageFormat filterableFormatOf(PixelType pixel) {
  const cl_channel_order order = channelCount(pixel) == 1 ? CL_R : CL_RGBA;
  if (pixel == PixelType::f16) return {order, CL_HALF_FLOAT};
  if (isFloat(pixel)) return {order, CL_FLOAT};
  if (pixel == PixelType::u16) return {order, CL_UNORM_INT16};
  return {order, CL_UNORM_INT8};
}

bool isFloatImage(PixelType pixel) {
  const auto format = imageFormatOf(pixel);
  return format && format->image_channel_data_type == CL_FLOAT;
}

std::string describe(const cl::ImageFormat& format) {
  constexpr auto orders =
      names("R", "A", "RG", "RA", "RGB", "RGBA", "BGRA", "ARGB", "INTENSITY", "LUMINANCE", "Rx",
            "RGx", "RGBx", "DEPTH", "DEPTH_STENCIL", "sRGB", "sRGBx", "sRGBA", "sBGRA", "ABGR");
  constexpr auto types =
      names("SNORM_INT8", "SNORM_INT16", "UNORM_INT8", "UNORM_INT16", "UNORM_SHORT_565",
            "UNORM_SHORT_555", "UNORM_INT_101010", "SIGNED_INT8", "SIGNED_INT16", "SIGNED_INT32",
            "UNSIGNED_INT8", "UNSIGNED_INT16", "UNSIGNED_INT32", "HALF_FLOAT", "FLOAT");
  return nameOf(format.image_channel_order, CL_R, orders) + "/" +
         nameOf(format.image_channel_data_type, CL_SNORM_INT8, types);
}

}  // namespace clferry
