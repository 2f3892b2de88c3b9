// A native program that is slower than it need be. Build it with -g, and `clferry trace` says why.

#include <iostream>
#include <vector>

#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#include <CL/opencl.hpp>

namespace {

constexpr std::size_t side = 2048;
constexpr std::size_t bytes = side * side * sizeof(float);
constexpr const char* source = R"(
kernel void blur(global const float* in, global float* out) {
  const size_t i = get_global_id(0) + 1;
  out[i] = (in[i - 1] + in[i] + in[i + 1]) / 3;
})";

void blur(const std::vector<float>& frame, std::vector<float>& result) {
  cl::Kernel kernel(cl::Program(source, true), "blur");
  const cl::Buffer in(CL_MEM_READ_ONLY, bytes);
  const cl::Buffer out(CL_MEM_WRITE_ONLY, bytes);
  const cl::CommandQueue queue = cl::CommandQueue::getDefault();
  kernel.setArg(0, in);
  kernel.setArg(1, out);
  queue.enqueueWriteBuffer(in, CL_TRUE, 0, bytes, frame.data());
  queue.enqueueNDRangeKernel(kernel, {}, {side * (side - 1)});
  queue.enqueueReadBuffer(out, CL_TRUE, 0, bytes, result.data());
}

}  // namespace

int main() try {
  std::vector<float> frame(side * side);
  std::vector<float> result(frame.size());
  float sum = 0;
  for (int number = 0; number < 100; ++number) {
    frame[side] = static_cast<float>(3 * number);
    blur(frame, result);
    sum += result[side];
  }
  std::cout << "The sum is " << sum << ".\n";
} catch (const std::exception& error) {
  std::cerr << error.what() << " failed\n";
  return 1;
}
