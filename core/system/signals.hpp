#pragma once

#include <csignal>

namespace clferry {

/// Whoever started the process with a signal ignored meant it to stay so.
inline void handleUnlessIgnored(int signal, void (*handler)(int)) {
  struct sigaction present{};
  sigaction(signal, nullptr, &present);
  if (present.sa_handler != SIG_IGN) static_cast<void>(std::signal(signal, handler));
}

}  // namespace clferry
