#include "core/base/system/pauses.hpp"

#include <atomic>
#include <csignal>
#include <ctime>
#include <utility>

namespace clferry {
namespace {

// NOLINTNEXTLINE(*-non-const-global-variables): a signal's mask belongs to the whole process.
std::atomic<bool> watchingForPauses = false;

sigset_t resumption() {
  sigset_t signals{};
  sigemptyset(&signals);
  sigaddset(&signals, SIGCONT);
  return signals;
}

}  // namespace

// A handler could run on another thread after the asking one has gone on. A blocked SIGCONT still
// wakes the process, and is pending before any thread moves.
void watchForPauses() {
  const sigset_t signals = resumption();
  watchingForPauses = pthread_sigmask(SIG_BLOCK, &signals, nullptr) == 0;
}

std::uint64_t pausesSoFar() {
  static std::atomic<std::uint64_t> pauses = 0;
  const sigset_t signals = resumption();
  const timespec atOnce{};
  if (watchingForPauses && sigtimedwait(&signals, nullptr, &atOnce) == SIGCONT) ++pauses;
  return pauses;
}

AwakeClock::time_point AwakeClock::now() {
  using Steady = std::chrono::steady_clock;
  thread_local std::uint64_t pausesSeen = pausesSoFar();
  thread_local time_point last = Steady::now();
  thread_local duration leftOut{};
  const time_point steady = Steady::now();
  if (const std::uint64_t pauses = pausesSoFar(); std::exchange(pausesSeen, pauses) == pauses) {
    last = steady - leftOut;
  } else {
    leftOut = Steady::now() - last;
  }
  return last;
}

}  // namespace clferry
