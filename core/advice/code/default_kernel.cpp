// These are built and launched as in frame_reader.cpp and copy_kernel.hpp of the benchmarks.

#include "core/advice/code/default_kernel.hpp"

#include <fmt/format.h>

#include "core/advice/code/template.hpp"
#include "core/base/opencl/own_kernels.hpp"

namespace clferry::advice {
namespace {

std::vector<std::size_t> groupFor(bool image, bool reads, const DeviceInfo& device) {
  if (reads && device.type == DeviceType::cpu) return {1, 1};
  std::size_t x = image ? (reads ? 32 : 16) : 256;
  std::size_t y = 256 / x;
  while (x * y > 1 &&
         (x * y > device.maxWorkGroup || x > device.maxWorkItems[0] || y > device.maxWorkItems[1]))
    (x > y ? x : y) /= 2;
  return {x, y};
}

}  // namespace

TunedKernel defaultKernelFor(const Case& spec, Direction direction, const DeviceInfo& device) {
  using namespace user;
  const PixelType pixel = spec.settings.shape.pixel;
  const bool image = spec.benchmark.memory == Memory::image;
  const bool reads = direction == Direction::up;
  const bool volume = spec.settings.shape.size.isVolume();
  // To a buffer's kernel, a volume is one tall frame.
  const std::string rows = volume && !image ? "height * depth" : "height";
  const std::vector group = groupFor(image, reads, device);
  const std::string name = reads   ? (image ? "read_image" : "read_buffer")
                           : image ? "copy_image"
                                   : "copy_pixels";
  Description description{
      name, std::string(kernelPrelude).append(programTemplates().at(name + ".cl")),
      "-cl-std=CL1.2 -w " + (image ? imageDefines(spec.settings.shape) : bufferDefines(pixel))};
  description.roundUp = true;

  Buffer in{"in", Holds::frame, elementOf(pixel)};
  if (image) in.image = exactFormatOf(pixel);
  Buffer out = in;
  out.name = "out";
  out.holds = Holds::result;
  Expressions range = image ? Expressions{"width", "height"} : Expressions{"width * " + rows, "1"};
  if (reads) {
    const int count = device.type == DeviceType::cpu ? 4096 : 16;
    description.options +=
        fmt::format(" -DCOUNT={}{}", count, image ? "" : fmt::format(" -DGROUP={}", group[0]));
    range[0] = image ? fmt::format("divide_up(width, {})", count)
                     : fmt::format("divide_up(width * {} * {}, {})", rows, bytesPerPixel(pixel),
                                   16 * count);
    out = {"sums",
           Holds::scratch,
           Element{Scalar::u32},
           std::nullopt,
           {fmt::format("round_up({}, {})", range[0], group[0]),
            fmt::format("round_up({}, {})", range[1], group[1])}};
  }
  if (volume && image) {
    range.emplace_back("depth");
    out.size.emplace_back("depth");
  }
  description.buffers = {in, out};
  Launch launch{name, range};
  for (const std::string& buffer : {in.name, out.name})
    launch.arguments.push_back({{buffer, ArgumentKind::buffer}, buffer});
  for (const auto& [side, value] :
       {std::pair<std::string, std::string>("width", "width"), {"height", rows}})
    launch.arguments.push_back({{side, ArgumentKind::value, "uint", Element{Scalar::u32}}, value});
  description.launches = {launch};
  return {description, {}, {group}};
}

}  // namespace clferry::advice
