// lines_test.py finds these lines by their comments.

#include <chrono>
#include <iostream>

#include <unistd.h>

#include "tests/traced/bench.hpp"

namespace traced {
namespace {

[[gnu::always_inline]] inline void finishOnce(const Bench& bench) {
  bench.queue.finish();  // inlined
}

}  // namespace

void workAtKnownLines(Bench& bench) {
  using Clock = std::chrono::steady_clock;
  const std::chrono::milliseconds each(bench.count);
  finishOnce(bench);
  const auto start = Clock::now();
  usleep(static_cast<useconds_t>(1000 * bench.count));  // sleep
  const auto woken = Clock::now();
  for (auto time = woken; time < woken + each;) time = Clock::now();  // spin
  const auto end = Clock::now();
  finishOnce(bench);
  for (const std::chrono::duration<double, std::milli> took : {woken - start, end - woken})
    std::cout << took.count() << '\n';
}

}  // namespace traced
