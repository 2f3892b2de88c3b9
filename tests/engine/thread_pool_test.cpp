#include "core/engine/staging/thread_pool.hpp"

#include <atomic>
#include <latch>
#include <new>

#include <gtest/gtest.h>

namespace clferry {
namespace {

TEST(ThreadPool, GivesItsCallerWhatATaskThrowsAndGoesOnWorking) {
  ThreadPool threads(3);
  std::latch oneEach(3);
  const auto runOutOfMemory = [&](std::size_t) {
    oneEach.arrive_and_wait();
    throw std::bad_alloc();
  };
  EXPECT_THROW(threads.forEach(3, runOutOfMemory), std::bad_alloc);

  std::atomic<std::size_t> sum = 0;
  threads.forEach(5, [&](std::size_t index) { sum += index; });
  EXPECT_EQ(sum, 10U);
}

}  // namespace
}  // namespace clferry
