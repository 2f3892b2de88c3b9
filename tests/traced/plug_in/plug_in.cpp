// It uses OpenCL's C functions, since the globals of the C++ bindings would keep it from unloading.

#include <cstdio>
#include <cstdlib>
#include <thread>

#include <CL/cl.h>

/// A second thread sends the value to the device. Gives what comes back, or 0 if a call fails.
extern "C" int throughDevice(int value) {
  cl_platform_id platform = nullptr;
  cl_device_id device = nullptr;
  clGetPlatformIDs(1, &platform, nullptr);
  clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr);
  cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
  cl_command_queue queue = clCreateCommandQueueWithProperties(context, device, nullptr, nullptr);
  cl_mem buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, sizeof value, nullptr, nullptr);
  std::thread([&] {
    clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, sizeof value, &value, 0, nullptr, nullptr);
  }).join();
  int back = 0;
  clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof back, &back, 0, nullptr, nullptr);
  clReleaseMemObject(buffer);
  clReleaseCommandQueue(queue);
  clReleaseContext(context);
  return back;
}

namespace {

/// The dynamic linker holds its lock while this runs.
[[gnu::constructor]] void whileLoading() {
  if (std::getenv("SEND_WHILE_LOADING") != nullptr)
    std::puts(throughDevice(7) == 7 ? "loaded" : "wrong");
}

}  // namespace
