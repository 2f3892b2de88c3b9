#include "core/engine/opencl/image_format.hpp"

#include "core/description/image_format.hpp"

namespace clferry {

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
  return describe(user::ImageFormat{format.image_channel_order, format.image_channel_data_type});
}

}  // namespace clferry
