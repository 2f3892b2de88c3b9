#pragma once

#include <chrono>
#include <fstream>
#include <iostream>
#include <numeric>
#include <span>
#include <string>
#include <vector>

#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#include <CL/opencl.hpp>
#include <clblast.h>

inline void check(clblast::StatusCode status) {
  if (status != clblast::StatusCode::kSuccess) throw std::runtime_error("CLBlast refused a call");
}

/// The `main` of a program that gives each frame to `scale`. It takes the options of run.py.
inline int runFrames(std::span<char*> words, auto scale) try {
  const auto option = [&](std::string_view name, const char* usual) -> std::string {
    const auto found = std::find(words.begin(), words.end() - 1, name);
    return found == words.end() - 1 ? usual : found[1];
  };
  const std::size_t side = std::stoul(option("--side", "600"));
  std::vector<float> frame(side * side);
  std::vector<float> result(frame.size());
  std::iota(frame.begin(), frame.end(), 1.0F);
  const std::size_t bytes = std::span(frame).size_bytes();
  cl::CommandQueue queue = cl::CommandQueue::getDefault();
  const cl::Buffer matrix(CL_MEM_READ_WRITE, bytes);
  auto start = std::chrono::steady_clock::now();
  for (int number = 0; number < std::stoi(option("--frames", "30")); ++number) {
    if (number == 1) start = std::chrono::steady_clock::now();
    queue.enqueueWriteBuffer(matrix, CL_TRUE, 0, bytes, frame.data());
    scale(queue(), matrix(), side, side);
    queue.enqueueReadBuffer(matrix, CL_TRUE, 0, bytes, result.data());
  }
  const std::chrono::duration<double, std::milli> took = std::chrono::steady_clock::now() - start;
  std::cerr << "took " << took.count() << " ms\n";
  std::ofstream(option("--out", "/dev/null"), std::ios::binary)
      .write(static_cast<const char*>(static_cast<const void*>(result.data())),
             static_cast<std::streamsize>(bytes));
  return 0;
} catch (const std::exception& error) {
  std::cerr << "failed: " << error.what() << '\n';
  return 1;
}
