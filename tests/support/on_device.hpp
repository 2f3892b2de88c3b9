#pragma once

#include "core/engine/benchmark.hpp"
#include "tests/support/full.hpp"
#include "tests/support/invented_run.hpp"

// Runs on a real OpenCL driver, inside the test's own process.
namespace clferry::test {

/// The CPU, or the device that CLFERRY_TEST_DEVICE names as --device would. Throws if there is
/// none.
const DeviceInfo& testDevice();

inline bool lacksCudaFor(const Case& spec) {
  return spec.benchmark.technique == Technique::cuda && !testDevice().cuda;
}

/// The real benchmarks and the faulty ones.
const Benchmarks& testBenchmarks();

/// Without reference copies. `device` may claim less than the real one has.
Plan planOf(const Request& request, const DeviceInfo& device = testDevice());

Request requestOf(std::vector<std::string> benchmarks, std::uint64_t iterations,
                  Size size = {37, 23}, PixelType pixel = PixelType::f32);

/// The benchmarks are dealt into `shares`, so that tests which take one each cover them all.
/// In the full matrix, every share has every benchmark.
bool isInShare(const Case& spec, std::size_t share, std::size_t shares);

Run runToEnd(const Assignment& assignment);
Results measure(const Request& request, const DeviceInfo& device = testDevice());

}  // namespace clferry::test
