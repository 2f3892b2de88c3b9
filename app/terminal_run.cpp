#include "app/terminal_run.hpp"

#include <QEventLoop>
#include <csignal>
#include <iostream>

#include <fmt/core.h>
#include <unistd.h>

#include "app/output.hpp"
#include "core/model/results/result_text.hpp"

namespace clferry {
namespace {

// NOLINTNEXTLINE(*-non-const-global-variables): a signal handler can reach nothing else.
volatile std::sig_atomic_t interrupted = 0;

void handleSignals(void (*handler)(int)) {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP})
    static_cast<void>(std::signal(signal, handler));
}

/// Ends at the start of its line, so that whatever is printed next overwrites it.
void drawLine(const std::string& text) {
  if (isatty(STDERR_FILENO) != 0) std::cerr << "\x1b[K" + text + '\r';
}

std::string progressBar(const Run& run) {
  constexpr std::size_t width = 16;
  const Progress progress = run.progress();
  const auto filled = static_cast<std::size_t>(progress.fraction * width);
  return fmt::format("[{:.<{}}] {:3.0f}% {}", std::string(filled, '#'), width,
                     progress.fraction * 100, statusOf(run));
}

}  // namespace

bool runInTerminal(Supervisor& supervisor) {
  handleSignals([](int) { interrupted = 1; });
  QEventLoop loop;
  QTimer ticks;
  QObject::connect(&ticks, &QTimer::timeout, [&] {
    if (interrupted != 0) supervisor.stop();
    drawLine(progressBar(*supervisor.run()));
  });
  QObject::connect(&supervisor, &Supervisor::finished, &loop, &QEventLoop::quit);
  ticks.start(std::chrono::milliseconds(250));
  supervisor.start();
  loop.exec();
  drawLine({});
  handleSignals(SIG_DFL);
  return interrupted != 0;
}

}  // namespace clferry
