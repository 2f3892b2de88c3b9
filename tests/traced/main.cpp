//   traced-program NAME COUNT [mended]
//
// It prints on standard error how long it took once it had its context.

#include <chrono>
#include <iostream>

#include "tests/traced/bench.hpp"

namespace traced {
namespace {

constexpr const char* source = R"(
kernel void work(global const float* in, global float* out, uint width, uint height, uint rounds) {
  const uint x = get_global_id(0), y = get_global_id(1);
  if (x >= width || y >= height) return;
  float value = in[y * width + x];
  for (uint i = 0; i < rounds; ++i) value = sqrt(value * value);
  out[y * width + x] = value + 1;
})";

cl::Device bestDevice() {
  std::vector<cl::Platform> platforms;
  cl::Platform::get(&platforms);
  std::vector<cl::Device> all;
  for (const cl::Platform& platform : platforms) {
    std::vector<cl::Device> own;
    platform.getDevices(CL_DEVICE_TYPE_ALL, &own);
    all.insert(all.end(), own.begin(), own.end());
  }
  for (const cl::Device& device : all) {
    if (device.getInfo<CL_DEVICE_TYPE>() == CL_DEVICE_TYPE_GPU) return device;
  }
  return all.at(0);
}

void runProgram(const std::vector<std::string>& words) {
  Programs programs = rulePrograms();
  programs.merge(knownPrograms());
  programs.merge(awkwardPrograms());
  programs.merge(misleadingPrograms());
  programs.merge(boostedPrograms());
  programs["every-byte"] = checkEveryByte;
  programs["known-lines"] = workAtKnownLines;
  // The bench holds the only references, so that a program can release its context.
  Bench bench{bestDevice(), {}, {}, words.size() > 3, std::stoul(words.at(2))};
  bench.context = cl::Context(bench.device);
  bench.queue = {bench.context, bench.device};
  const auto start = std::chrono::steady_clock::now();
  programs.at(words.at(1))(bench);
  const std::chrono::duration<double, std::milli> took = std::chrono::steady_clock::now() - start;
  std::cerr << "took " << took.count() << " ms\n";
}

}  // namespace

cl::Kernel Bench::build() const { return {cl::Program(context, source, true), "work"}; }

std::span<float> Bench::pinned(std::size_t floats) const {
  const std::size_t bytes = floats * sizeof(float);
  cl::Buffer buffer(context, CL_MEM_ALLOC_HOST_PTR, bytes);
  void* start = queue.enqueueMapBuffer(buffer, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, bytes);
  buffer() = nullptr;
  return {static_cast<float*>(start), floats};
}

void require(bool holds, const char* what) {
  if (!holds) throw std::runtime_error(what);
}

}  // namespace traced

int main(int argc, char** argv) {
  try {
    const std::span words(argv, static_cast<std::size_t>(argc));
    traced::runProgram({words.begin(), words.end()});
  } catch (const std::exception& error) {
    std::cerr << "failed: " << error.what() << '\n';
    return 1;
  }
}
