#include "core/base/system/process.hpp"

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>

#include <fcntl.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "core/base/system/signals.hpp"

namespace clferry {
namespace {

constexpr int channel = 3;

// NOLINTNEXTLINE(*-non-const-global-variables): a signal handler can reach nothing else.
std::array<std::atomic<pid_t>, 64> adoptedWorkers{};

void replaceWorker(pid_t from, pid_t to) {
  for (std::atomic<pid_t>& place : adoptedWorkers) {
    if (pid_t expected = from; place.compare_exchange_strong(expected, to)) return;
  }
}

void signalWorkers(int signal) {
  for (const pid_t worker : adoptedWorkers) {
    if (worker > 0) kill(-worker, signal);
  }
}

// It stops by the same signal, which the system drops where no shell could resume the program.
void pauseWithWorkers(int signal) {
  const int error = errno;
  signalWorkers(SIGSTOP);
  static_cast<void>(std::signal(signal, SIG_DFL));
  sigset_t own{};
  sigemptyset(&own);
  sigaddset(&own, signal);
  pthread_sigmask(SIG_UNBLOCK, &own, nullptr);
  static_cast<void>(std::raise(signal));
  static_cast<void>(std::signal(signal, pauseWithWorkers));
  signalWorkers(SIGCONT);
  errno = error;
}

}  // namespace

void becomeWorker() noexcept {
  dup2(STDOUT_FILENO, channel);
  dup2(STDERR_FILENO, STDOUT_FILENO);
  setpgid(0, 0);
  // If the program is killed during a pause, the worker must wake to see its input end.
  prctl(PR_SET_PDEATHSIG, SIGCONT);  // NOLINT(*-vararg)
}

void killWorker(std::int64_t processId) {
  if (processId <= 0) return;
  replaceWorker(static_cast<pid_t>(processId), 0);
  kill(-static_cast<pid_t>(processId), SIGKILL);
}

void pauseWorkersWithProgram() { handleUnlessIgnored(SIGTSTP, pauseWithWorkers); }

void adoptWorker(std::int64_t processId) { replaceWorker(0, static_cast<pid_t>(processId)); }

// An aligned allocation leaves scraps on either side. In malloc's caches of small blocks, they keep
// a freed frame from being used again, so the heap grows and steps pay for page faults.
EnvironmentVariable steadyAllocatorVariable() {
  EnvironmentVariable tunables{"GLIBC_TUNABLES",
                               "glibc.malloc.tcache_count=0:glibc.malloc.mxfast=0"};
  const char* own = std::getenv(tunables.name.c_str());
  if (own != nullptr && *own != '\0') tunables.value.append(":").append(own);
  return tunables;
}

bool claimChannel() {
  return fcntl(channel, F_SETFD, FD_CLOEXEC) == 0;  // NOLINT(*-vararg)
}

bool writeToChannel(std::string_view text) {
  while (!text.empty()) {
    const auto written = write(channel, text.data(), text.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) text.remove_prefix(static_cast<std::size_t>(written));
  }
  return true;
}

void waitForEndOfInput() {
  for (char ignored = 0;;) {
    const auto count = read(STDIN_FILENO, &ignored, 1);
    if (count == 0 || (count < 0 && errno != EINTR)) return;
  }
}

}  // namespace clferry
