#include "tests/generated/device.hpp"

#include <array>

namespace generated {
namespace {

/// launches.cpp does the same on the host.
constexpr const char* kernelSource = R"(
kernel void stir(global uchar* bytes, uint first, uint count, uint added) {
  const size_t i = get_global_id(0);
  if (i < count) bytes[first + i] = bytes[first + i] * 5 + added;
}
kernel void blend(global uchar* bytes, uint first, uint count, global const uchar* other) {
  const size_t i = get_global_id(0);
  if (i < count) bytes[first + i] ^= other[i];
})";

cl_device_id firstDevice() {
  cl_uint count = 0;
  clGetPlatformIDs(0, nullptr, &count);
  std::vector<cl_platform_id> platforms(count);
  clGetPlatformIDs(count, platforms.data(), nullptr);
  for (const auto type : std::array<cl_device_type, 2>{CL_DEVICE_TYPE_GPU, CL_DEVICE_TYPE_ALL}) {
    for (cl_platform_id platform : platforms) {
      cl_device_id device = nullptr;
      if (clGetDeviceIDs(platform, type, 1, &device, nullptr) == CL_SUCCESS) return device;
    }
  }
  giveUp("to find an OpenCL device. Install a driver, such as PoCL");
}

std::string textOf(cl_device_id device, cl_device_info name) {
  std::size_t size = 0;
  must(clGetDeviceInfo(device, name, 0, nullptr, &size));
  std::string text(size, ' ');
  must(clGetDeviceInfo(device, name, size, text.data(), nullptr));
  return text;
}

}  // namespace

Device::Device()
    : id(firstDevice()),
      isGpu((ask<cl_device_type>(clGetDeviceInfo, id, CL_DEVICE_TYPE) & CL_DEVICE_TYPE_GPU) != 0),
      hasImages(ask<cl_bool>(clGetDeviceInfo, id, CL_DEVICE_IMAGE_SUPPORT) == CL_TRUE),
      hasOpenCl3(textOf(id, CL_DEVICE_VERSION) >= "OpenCL 3"),
      queueProperties(ask<cl_bitfield>(clGetDeviceInfo, id, CL_DEVICE_QUEUE_ON_HOST_PROPERTIES)),
      subBufferAlignment(ask<cl_uint>(clGetDeviceInfo, id, CL_DEVICE_MEM_BASE_ADDR_ALIGN) / 8) {
  if (textOf(id, CL_DEVICE_EXTENSIONS).find("cl_khr_command_buffer") == std::string::npos) return;
  auto* platform = ask<cl_platform_id>(clGetDeviceInfo, id, CL_DEVICE_PLATFORM);
  const auto find = [&]<class Call>(Call& call, const char* name) {
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-reinterpret-cast): OpenCL gives a void pointer.
    call = reinterpret_cast<Call>(clGetExtensionFunctionAddressForPlatform(platform, name));
  };
  CommandBufferCalls& calls = commandBuffers.emplace();
  find(calls.create, "clCreateCommandBufferKHR");
  find(calls.addLaunch, "clCommandNDRangeKernelKHR");
  find(calls.finalize, "clFinalizeCommandBufferKHR");
  find(calls.enqueue, "clEnqueueCommandBufferKHR");
  find(calls.release, "clReleaseCommandBufferKHR");
}

Owned<cl_context> Device::makeContext() const {
  return own(clCreateContext(nullptr, 1, &id, nullptr, nullptr, Must().code()), clReleaseContext);
}

Owned<cl_program> Device::buildKernels(cl_context context) const {
  const char* source = kernelSource;
  auto program =
      own(clCreateProgramWithSource(context, 1, &source, nullptr, Must().code()), clReleaseProgram);
  must(clBuildProgram(program.get(), 1, &id, "", nullptr, nullptr));
  return program;
}

Queue::Queue(const Device& device, cl_context context, Dice& dice, bool mayBeOutOfOrder)
    : properties(dice.oneIn(2) ? CL_QUEUE_PROFILING_ENABLE : 0) {
  if (dice.oneIn(4) && mayBeOutOfOrder) {
    properties |= device.queueProperties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
  }
  if (dice.oneIn(2) || !device.hasOpenCl3) {
    handle = clCreateCommandQueue(context, device.id, properties, Must().code());
  } else {
    // There are three ways to ask for no properties, and a queue remembers which it was.
    const std::array<cl_queue_properties, 3> list{CL_QUEUE_PROPERTIES, properties, 0};
    const auto* given = list.data();
    if (properties == 0) given = dice.pick<const cl_queue_properties*>({given, &list[2], nullptr});
    handle = clCreateCommandQueueWithProperties(context, device.id, given, Must().code());
  }
  held = own(handle, clReleaseCommandQueue);
}

}  // namespace generated
