#include "core/engine/opencl/kernel.hpp"

#include <fmt/format.h>

#include "core/base/errors.hpp"
#include "core/base/opencl/own_kernels.hpp"
#include "core/engine/opencl/device_query.hpp"

namespace clferry {
namespace {

bool fits(const KernelVariant& variant, const DeviceInfo& device) {
  const auto [x, y] = variant.group;
  return x * y <= device.maxWorkGroup && x <= device.maxWorkItems[0] &&
         y <= device.maxWorkItems[1] && variant.localMemory <= device.localMemory;
}

}  // namespace

std::string describe(const KernelVariant& variant) {
  return fmt::format("{}, groups of {}×{}", variant.name, variant.group[0], variant.group[1]);
}

std::vector<Extent> groupsFrom(Extent group) {
  std::vector<Extent> groups{group};
  while (group != Extent{1, 1}) {
    std::size_t& longer = group[0] > group[1] ? group[0] : group[1];
    longer /= 2;
    groups.push_back(group);
  }
  return groups;
}

Kernel::Kernel(Device& device, std::span<const KernelVariant> variants, Shape shape, Memory in,
               Memory out, std::size_t arguments)
    : queue_(&device.queue()) {
  const std::string options =
      (in == Memory::image ? imageDefines(shape) : bufferDefines(shape.pixel)) + " ";
  if (out == Memory::image && shape.size.isVolume() &&
      !hasExtension(device.handle(), "cl_khr_3d_image_writes"))
    throw Unsupported("the device's kernels cannot write a 3D image");
  for (const KernelVariant& variant : variants) {
    if (!fits(variant, device.info())) continue;
    kernel_ = cl::Kernel(device.program(*variant.source, options + variant.options),
                         std::string(variant.source->name).c_str());
    // The limit of one kernel can be below the device's.
    const auto limit = kernel_.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(device.handle());
    if (variant.group[0] * variant.group[1] > limit) continue;
    variant_ = variant;
    size_ = variant.planes.value_or(shape.size.stacked());

    // Drivers finish compiling at the first launch of each geometry, which must not be timed.
    const Shape tiny{{1, 1, std::min(shape.size.depth, 2U)}, shape.pixel};
    const std::vector others(arguments - 1, DeviceFrame(device, out, tiny));
    launch({device, in, tiny}, others, Size{0, 0}, *queue_).wait();
    return;
  }
  throw Unsupported(
      "the kernel needs larger work-groups or more local memory than the device gives it");
}

Extent Kernel::items() const {
  return {variant_.group[0] * variant_.groups[0], variant_.group[1] * variant_.groups[1]};
}

cl::Event Kernel::run(const DeviceFrame& in, const DeviceFrame& out) {
  return launch(in, {&out, 1}, size_, *queue_);
}

cl::Event Kernel::run(const DeviceFrame& in, const DeviceFrame& out, const cl::CommandQueue& queue,
                      const std::vector<cl::Event>& after) {
  return launch(in, {&out, 1}, size_, queue, after);
}

cl::Event Kernel::run(std::span<const DeviceFrame> frames) {
  return launch(frames.front(), frames.subspan(1), size_, *queue_);
}

void Kernel::touch(const DeviceFrame& in, const DeviceFrame& out) {
  launch(in, {&out, 1}, Size{0, 0}, *queue_).wait();
}

cl::Event Kernel::launch(const DeviceFrame& in, std::span<const DeviceFrame> others, Size size,
                         const cl::CommandQueue& queue, const std::vector<cl::Event>& after) {
  in.passTo(kernel_, 0);
  cl_uint index = 1;
  for (const DeviceFrame& frame : others) frame.passTo(kernel_, index++);
  kernel_.setArg(index, cl_uint{size.width});
  kernel_.setArg(index + 1, cl_uint{size.height});
  const auto [x, y] = variant_.group;
  const bool deep = size_.isVolume();
  const cl::NDRange range =
      deep ? cl::NDRange(items()[0], items()[1], size_.depth) : cl::NDRange(items()[0], items()[1]);
  const cl::NDRange group = deep ? cl::NDRange(x, y, 1) : cl::NDRange(x, y);
  cl::Event event;
  queue.enqueueNDRangeKernel(kernel_, cl::NullRange, range, group, &after, &event);
  return event;
}

}  // namespace clferry
