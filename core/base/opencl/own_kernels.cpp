#include "core/base/opencl/own_kernels.hpp"

#include <map>

#include <fmt/format.h>

#include "core/base/opencl/image_format.hpp"

namespace clferry {

std::string bufferDefines(PixelType pixel) {
  static const std::map<std::size_t, std::string_view> carriers{
      {1, "uchar"}, {2, "ushort"}, {3, "Rgb"}, {4, "uint"}, {8, "ulong"}, {16, "uint4"}};
  return fmt::format("-DPIXEL_BYTES={} -DPIXEL={}", bytesPerPixel(pixel),
                     carriers.at(bytesPerPixel(pixel)));
}

std::string imageDefines(Shape shape) {
  const bool volume = shape.size.isVolume();
  return fmt::format("-DREAD=read_image{0} -DWRITE=write_image{0} -DIMAGE=image{1}d_t -DPLACE={2}",
                     name(exactAccessTo(shape.pixel)), volume ? 3 : 2, volume ? "xyzw" : "xy");
}

}  // namespace clferry
