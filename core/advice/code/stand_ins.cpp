// These are built and launched as in frame_reader.cpp and copy_kernel.hpp of the benchmarks.

#include "core/advice/code/stand_ins.hpp"

#include <fmt/format.h>

#include "core/advice/code/template.hpp"

namespace clferry::advice {
namespace {

constexpr std::string_view withoutLongs = R"(// The embedded profile may lack 64-bit integers.
#if defined(__EMBEDDED_PROFILE__) && !defined(cles_khr_int64) && !defined(cl_khr_fp64)
#define long int
#define ulong uint
#endif

)";

std::vector<std::size_t> groupFor(bool image, bool reads, const DeviceInfo& device) {
  if (reads && device.type == DeviceType::cpu) return {1, 1};
  std::size_t x = image ? (reads ? 32 : 16) : 256;
  std::size_t y = 256 / x;
  while (x * y > 1 &&
         (x * y > device.maxWorkGroup || x > device.maxWorkItems[0] || y > device.maxWorkItems[1]))
    (x > y ? x : y) /= 2;
  return {x, y};
}

std::string pixelDefines(PixelType pixel, bool image) {
  if (image)
    return fmt::format("-DREAD=read_image{0} -DWRITE=write_image{0}",
                       bytesPerChannel(pixel) == 4 ? "f" : "ui");
  const std::map<std::size_t, std::string_view> carriers{
      {1, "uchar"}, {2, "ushort"}, {4, "uint"}, {8, "ulong"}, {16, "uint4"}};
  return fmt::format("-DPIXEL_BYTES={} -DPIXEL={}", bytesPerPixel(pixel),
                     carriers.at(bytesPerPixel(pixel)));
}

}  // namespace

TunedKernel standInFor(const Case& spec, Direction direction, const DeviceInfo& device) {
  using namespace user;
  const PixelType pixel = spec.settings.shape.pixel;
  const bool image = spec.benchmark.memory == Memory::image;
  const bool reads = direction == Direction::up;
  const std::vector group = groupFor(image, reads, device);
  const std::string name = reads   ? (image ? "read_image" : "read_buffer")
                           : image ? "copy_image"
                                   : "copy_pixels";
  Description description{name,
                          std::string(withoutLongs).append(programTemplates().at(name + ".cl")),
                          "-cl-std=CL1.2 -w " + pixelDefines(pixel, image)};
  description.roundUp = true;

  Buffer in{"in", Holds::frame, elementOf(pixel)};
  // Halves travel as bits, which every driver's kernels can reach.
  const PixelType held = pixel == PixelType::f16 ? PixelType::u16 : pixel;
  if (image)
    in.image = imageFormatFor(held, isFloat(held) ? ImageAccess::floats : ImageAccess::integers);
  Buffer out = in;
  out.name = "out";
  out.holds = Holds::result;
  Expressions range = image ? Expressions{"width", "height"} : Expressions{"width * height", "1"};
  if (reads) {
    const int count = device.type == DeviceType::cpu ? 4096 : 16;
    description.options +=
        fmt::format(" -DCOUNT={}{}", count, image ? "" : fmt::format(" -DGROUP={}", group[0]));
    range[0] =
        image ? fmt::format("divide_up(width, {})", count)
              : fmt::format("divide_up(width * height * {}, {})", bytesPerPixel(pixel), 16 * count);
    out = {"sums",
           Holds::scratch,
           Element{Scalar::u32},
           std::nullopt,
           {fmt::format("round_up({}, {})", range[0], group[0]),
            fmt::format("round_up({}, {})", range[1], group[1])}};
  }
  description.buffers = {in, out};
  Launch launch{name, range};
  for (const std::string& buffer : {in.name, out.name})
    launch.arguments.push_back({{buffer, ArgumentKind::buffer}, buffer});
  for (const char* side : {"width", "height"})
    launch.arguments.push_back({{side, ArgumentKind::value, "uint", Element{Scalar::u32}}, side});
  description.launches = {launch};
  return {description, {}, {group}};
}

}  // namespace clferry::advice
