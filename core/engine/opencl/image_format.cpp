#include "core/engine/opencl/image_format.hpp"

#include "core/description/image_format.hpp"

namespace clferry {

namespace {

std::optional<cl::ImageFormat> forBindings(std::optional<user::ImageFormat> format) {
  return format ? std::optional(cl::ImageFormat(format->order, format->type)) : std::nullopt;
}

}  // namespace

std::optional<cl::ImageFormat> imageFormatOf(PixelType pixel) {
  return forBindings(user::exactFormatOf(pixel));
}

std::optional<cl::ImageFormat> filterableFormatOf(PixelType pixel) {
  return forBindings(user::imageFormatFor(pixel, user::ImageAccess::floats));
}

AnyImage newImage(const cl::Context& context, cl_mem_flags flags, const cl::ImageFormat& format,
                  Size size, Rows host) {
  if (!size.isVolume())
    return {context, flags, format, size.width, size.height, host.pitch, host.start};
  const cl::Image3D volume(context, flags, format, size.width, size.height, size.depth, host.pitch,
                           host.pitch * size.height, host.start);
  return AnyImage(volume(), /*retainObject=*/true);
}

bool isFloatImage(PixelType pixel) {
  const auto format = imageFormatOf(pixel);
  return format && format->image_channel_data_type == CL_FLOAT;
}

std::string describe(const cl::ImageFormat& format) {
  return describe(user::ImageFormat{format.image_channel_order, format.image_channel_data_type});
}

}  // namespace clferry
