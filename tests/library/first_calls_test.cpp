// A program whose threads all make their first call at once.

#include <atomic>
#include <cstdlib>
#include <latch>
#include <thread>
#include <vector>

#include <gtest/gtest.h>

#include "clferry/devices.hpp"
#include "clferry/runner.hpp"

namespace {

bool findsADevice() { return !clferry::listDevices().empty(); }

bool measuresACase() {
  clferry::Request request;
  request.benchmarks = {"tutorial/write-buffer"};
  request.shape = {16, 16, clferry::PixelType::u8};
  request.iterations = 1;
  return clferry::Runner(request).wait().at(0).outcome == clferry::Outcome::ok;
}

/// Exits with the number of threads for which `call` failed.
[[noreturn]] void callTogether(bool (*call)()) {
  constexpr int count = 4;
  std::latch ready(count);
  std::atomic<int> failures = 0;
  {
    std::vector<std::jthread> threads(count);
    for (std::jthread& thread : threads) {
      thread = std::jthread([&] {
        ready.arrive_and_wait();
        if (!call()) ++failures;
      });
    }
  }
  std::_Exit(failures);
}

TEST(FirstCalls, FromSeveralThreadsAllFindTheDevice) {
  // A death test in this style starts the program again, so the driver has not started yet.
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  for (int attempt = 0; attempt < 3; ++attempt) {
    EXPECT_EXIT(callTogether(findsADevice), testing::ExitedWithCode(0), "");
    EXPECT_EXIT(callTogether(measuresACase), testing::ExitedWithCode(0), "");
  }
}

}  // namespace
