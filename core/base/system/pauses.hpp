#pragma once

#include <chrono>
#include <cstdint>

// A process is paused by Ctrl+Z or SIGSTOP, and goes on at SIGCONT. The steady clock counts that.
namespace clferry {

/// Call it before any thread starts. Without it, as in the library, no pause is seen.
void watchForPauses();

/// Differs from its last value if the process has been paused since.
std::uint64_t pausesSoFar();

/// The steady clock, without any stretch between two readings that had a pause in it. Each thread
/// has its own. A reading costs a system call, so it is not for timing steps.
struct AwakeClock {
  using duration = std::chrono::steady_clock::duration;
  using time_point = std::chrono::steady_clock::time_point;
  static time_point now();
};

}  // namespace clferry
