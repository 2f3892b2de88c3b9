#include "core/system/terminal.hpp"

#include <array>
#include <csignal>

#include <unistd.h>

namespace clferry {
namespace {

// NOLINTNEXTLINE(*-non-const-global-variables): a signal handler can reach nothing else.
volatile std::sig_atomic_t interrupted = 0;

void handleSignals(void (*handler)(int)) {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP})
    static_cast<void>(std::signal(signal, handler));
}

}  // namespace

bool isTerminal(Stream stream) {
  constexpr std::array descriptors{STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO};
  return isatty(descriptors.at(static_cast<std::size_t>(stream))) != 0;
}

Interruption::Interruption() {
  handleSignals([](int) { interrupted = 1; });
}

Interruption::~Interruption() { handleSignals(SIG_DFL); }

bool Interruption::happened() const { return interrupted != 0; }

}  // namespace clferry
