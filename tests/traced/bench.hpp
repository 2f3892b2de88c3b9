#pragma once

#include <cstdlib>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#include <CL/opencl.hpp>

// Programs for clferry to trace. They use nothing of clferry's.
namespace traced {

/// The first GPU, or else the first device, and what the command line has asked for.
struct Bench {
  cl::Device device;
  cl::Context context;
  cl::CommandQueue queue;
  bool mended = false;
  std::size_t count = 0;  ///< Of frames, or of launches.

  /// `work(in, out, width, height, rounds)`, over two dimensions.
  [[nodiscard]] cl::Kernel build() const;
  /// Memory that the driver has pinned. It stays mapped until the program ends.
  [[nodiscard]] std::span<float> pinned(std::size_t floats) const;
};

using Programs = std::map<std::string, std::function<void(Bench&)>>;

/// Each breaks the rule of its name, unless it is `mended`.
Programs rulePrograms();
Programs knownPrograms();
Programs awkwardPrograms();
Programs misleadingPrograms();
Programs boostedPrograms();
/// Checks every byte of every kind of transfer, and prints all that it can see of the calls.
void checkEveryByte(Bench& bench);
/// Sleeps and then spins, for `count` ms each, and prints how long each took.
void workAtKnownLines(Bench& bench);

/// Throws unless it holds.
void require(bool holds, const char* what);

}  // namespace traced
