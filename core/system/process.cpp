#include "core/system/process.hpp"

#include <cerrno>
#include <csignal>
#include <cstdlib>

#include <fcntl.h>
#include <unistd.h>

namespace clferry {
namespace {

constexpr int channel = 3;

}  // namespace

void becomeWorker() noexcept {
  dup2(STDOUT_FILENO, channel);
  dup2(STDERR_FILENO, STDOUT_FILENO);
  setpgid(0, 0);
}

void killWorker(std::int64_t processId) {
  if (processId > 0) kill(-static_cast<pid_t>(processId), SIGKILL);
}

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
