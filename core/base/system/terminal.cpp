#include "core/base/system/terminal.hpp"

#include <array>
#include <csignal>

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include "core/base/system/signals.hpp"

namespace clferry {
namespace {

// NOLINTNEXTLINE(*-non-const-global-variables): a signal handler can reach nothing else.
volatile std::sig_atomic_t interrupted = 0;

void handleSignals(void (*handler)(int)) {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) handleUnlessIgnored(signal, handler);
}

}  // namespace

bool isTerminal(Stream stream) {
  constexpr std::array descriptors{STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO};
  return isatty(descriptors.at(static_cast<std::size_t>(stream))) != 0;
}

void outliveStreams() {
  static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
  // A new descriptor is the lowest that is free.
  int spare = 0;
  while (spare >= 0 && spare <= STDERR_FILENO)
    spare = ::open("/dev/null", O_RDWR);  // NOLINT(*-vararg)
  close(spare);
}

bool readerHasGone(int descriptor) {
  pollfd state{descriptor, POLLOUT, 0};
  return poll(&state, 1, 0) > 0 && (state.revents & (POLLERR | POLLHUP)) != 0;
}

Interruption::Interruption() {
  handleSignals([](int) { interrupted = 1; });
}

Interruption::~Interruption() { handleSignals(SIG_DFL); }

bool Interruption::happened() const { return interrupted != 0; }

}  // namespace clferry
