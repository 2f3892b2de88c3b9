#include "app/terminal_run.hpp"

#include <QEventLoop>
#include <iostream>

#include <fmt/format.h>

#include "app/output.hpp"
#include "core/model/results/result_text.hpp"
#include "core/system/terminal.hpp"

namespace clferry {
namespace {

/// Ends at the start of its line, so that whatever is printed next overwrites it.
void drawLine(const std::string& text) {
  if (isTerminal(Stream::error)) std::cerr << "\x1b[K" + text + '\r';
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
  const Interruption interruption;
  QEventLoop loop;
  QTimer ticks;
  QObject::connect(&ticks, &QTimer::timeout, [&] {
    if (interruption.happened()) supervisor.stop();
    drawLine(progressBar(*supervisor.run()));
  });
  QObject::connect(&supervisor, &Supervisor::finished, &loop, &QEventLoop::quit);
  ticks.start(std::chrono::milliseconds(250));
  supervisor.start();
  loop.exec();
  drawLine({});
  return interruption.happened();
}

}  // namespace clferry
