#include "core/engine/opencl/proof.hpp"

#include <array>
#include <random>
#include <stdexcept>

#include <fmt/format.h>

#include "core/engine/opencl/device.hpp"

namespace clferry {

void proveDevice(const DeviceInfo& info) {
  // The number is in the code, so that neither the source nor what it compiles to was seen before.
  const cl_uint first = std::random_device()();
  const std::string text = fmt::format(
      "kernel void count(global uint* out) {{ out[get_global_id(0)] = {}u + get_global_id(0); }}",
      first);
  Device device(info);
  std::array<cl_uint, 16> values{};
  const cl::Buffer out(device.context(), CL_MEM_COPY_HOST_PTR, sizeof values, values.data());
  cl::Kernel kernel(device.program({"count", text}, ""), "count");
  kernel.setArg(0, out);
  device.queue().enqueueNDRangeKernel(kernel, cl::NullRange, cl::NDRange(values.size()));
  device.queue().enqueueReadBuffer(out, CL_TRUE, 0, sizeof values, values.data());
  cl_uint expected = first;
  for (const cl_uint value : values) {
    if (value != expected++) throw std::runtime_error("the kernel gave a wrong result");
  }
}

}  // namespace clferry
