//   clblast-iteration [--device cpu|gpu]
//
// Multiplies a vector by a matrix again and again with CLBlast, and prints its stopwatch as JSON.

#include <chrono>
#include <functional>
#include <iomanip>
#include <iostream>
#include <map>
#include <span>
#include <thread>
#include <utility>
#include <vector>

#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#include <CL/opencl.hpp>
#include <clblast.h>

namespace {

constexpr std::size_t side = 2048;

/// With no kind, a GPU comes first.
cl::Device deviceOf(std::string_view kind) {
  std::vector<cl::Platform> platforms;
  cl::Platform::get(&platforms);
  for (const auto& [name, type] :
       {std::pair{"gpu", CL_DEVICE_TYPE_GPU}, {"cpu", CL_DEVICE_TYPE_CPU}}) {
    if (!kind.empty() && kind != name) continue;
    for (const cl::Platform& platform : platforms) {
      std::vector<cl::Device> devices;
      platform.getDevices(static_cast<cl_device_type>(type), &devices);
      if (!devices.empty()) return devices.front();
    }
  }
  throw std::runtime_error("there is no such OpenCL device; 'clferry devices' lists what there is");
}

void multiply(cl::CommandQueue& queue, const cl::Buffer& matrix, const cl::Buffer& from,
              const cl::Buffer& to) {
  if (clblast::Gemv(clblast::Layout::kRowMajor, clblast::Transpose::kNo, side, side, 1.0F, matrix(),
                    0, side, from(), 0, 1, 0.0F, to(), 0, 1,
                    &queue()) != clblast::StatusCode::kSuccess) {
    throw std::runtime_error("CLBlast refused the product");
  }
}

void iterate(const cl::Device& device) {
  const cl::Context context(device);
  cl::CommandQueue queue(context, device);
  std::map<std::string, std::chrono::duration<double, std::milli>> times;
  const auto phase = [&](const char* part, const std::function<void()>& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    queue.finish();
    times[part] += std::chrono::steady_clock::now() - start;
  };

  // Each row adds up to 1, so a vector of ones stays as it is.
  const std::vector<float> weights(side * side, 1.0F / side);
  std::vector<float> values(side, 1);
  cl::Buffer matrix;
  cl::Buffer from;
  cl::Buffer to;
  phase("moving", [&] {
    matrix = cl::Buffer(queue, weights.begin(), weights.end(), true);
    from = cl::Buffer(queue, values.begin(), values.end(), false);
    to = cl::Buffer(queue, values.begin(), values.end(), false);
  });
  // CLBlast builds a routine's kernels at its first call.
  phase("building", [&] { multiply(queue, matrix, from, to); });
  for (int frame = 0; frame < 10; ++frame) {
    phase("moving", [&] {
      queue.enqueueWriteBuffer(matrix, CL_TRUE, 0, std::span(weights).size_bytes(), weights.data());
    });
    phase("kernels", [&] {
      for (int step = 0; step < 10; ++step) {
        multiply(queue, matrix, from, to);
        std::swap(from, to);
      }
    });
    phase("moving", [&] {
      queue.enqueueReadBuffer(from, CL_TRUE, 0, std::span(values).size_bytes(), values.data());
    });
    phase("host", [] { std::this_thread::sleep_for(std::chrono::milliseconds(20)); });
  }
  if (std::abs(values.back() - 1) > 1e-3F) throw std::runtime_error("the result is wrong");

  for (char before = '{'; const auto& [part, time] : times)
    std::cout << std::exchange(before, ',') << std::quoted(part) << ':' << time.count();
  std::cout << "}\n";
}

}  // namespace

int main(int argc, char** argv) {
  try {
    const std::span words(argv, static_cast<std::size_t>(argc));
    iterate(deviceOf(words.size() > 2 ? words[2] : ""));
  } catch (const std::exception& error) {
    std::cerr << "failed: " << error.what() << '\n';
    return 1;
  }
}
