#pragma once

#include <csignal>

namespace clferry {

inline bool isIgnored(int signal) {
  struct sigaction present{};
  sigaction(signal, nullptr, &present);
  return present.sa_handler == SIG_IGN;
}

/// Whoever started the process with a signal ignored meant it to stay so.
inline void handleUnlessIgnored(int signal, void (*handler)(int)) {
  if (!isIgnored(signal)) static_cast<void>(std::signal(signal, handler));
}

}  // namespace clferry
