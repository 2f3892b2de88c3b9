// The library's transpose on a driver whose kernels go wrong.

// NOLINTBEGIN(cppcoreguidelines-macro-usage)
#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_TARGET_OPENCL_VERSION 120
// NOLINTEND(cppcoreguidelines-macro-usage)

#include <array>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <string>

#include <CL/opencl.hpp>
#include <gtest/gtest.h>

#include "clferry/devices.hpp"
#include "clferry/transpose.hpp"

namespace {

/// Prints the variant and a transposed frame, or the error, and ends the process.
[[noreturn]] void transposeAndExit() {
  const cl::Device device(clferry::chooseDevice("cpu").id);
  const cl::Context context(device);
  const cl::CommandQueue queue(context, device);
  constexpr std::size_t bytes = 6;
  std::array<char, bytes + 1> pixels{"abcdef"};
  const cl::Buffer in(context, CL_MEM_COPY_HOST_PTR, bytes, pixels.data());
  const cl::Buffer out(context, CL_MEM_READ_WRITE, bytes);
  try {
    clferry::Transpose transpose(queue(), {3, 2, clferry::PixelType::u8});
    transpose.enqueue(in(), out());
    queue.enqueueReadBuffer(out, CL_TRUE, 0, bytes, pixels.data());
    std::cerr << transpose.variant() << ": " << pixels.data() << '\n';
  } catch (const clferry::Error& error) {
    std::cerr << error.what() << '\n';
  }
  std::_Exit(0);
}

/// A death test in this style starts the program again, which then loads the faulty driver.
class BadKernels : public testing::Test {
 protected:
  void SetUp() override {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    if (const char* preloaded = std::getenv("LD_PRELOAD")) before_ = preloaded;
    setenv("LD_PRELOAD", (before_ + " " CLFERRY_DRIVER_FAULTS).c_str(), 1);
  }
  void TearDown() override {
    setenv("LD_PRELOAD", before_.c_str(), 1);
    unsetenv("CLFERRY_FAULTS");
  }

 private:
  std::string before_;
};

TEST_F(BadKernels, ThePlainTransposeStandsInAndIsNamed) {
  setenv("CLFERRY_FAULTS", "clBuildProgram options=*TILE_WIDTH* fail", 1);
  EXPECT_EXIT(transposeAndExit(), testing::ExitedWithCode(0), "plain form.*: adbecf");
}

TEST_F(BadKernels, AWrongPlainTransposeIsAnError) {
  setenv("CLFERRY_FAULTS", "clEnqueueNDRangeKernel drop", 1);
  EXPECT_EXIT(transposeAndExit(), testing::ExitedWithCode(0), "in the plain one, pixel");
}

}  // namespace
