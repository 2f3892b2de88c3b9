#include "app/terminal_run.hpp"

#include <QEventLoop>
#include <iostream>

#include <fmt/format.h>

#include "core/system/terminal.hpp"

namespace clferry {
namespace {

/// Ends at the start of its line, so that whatever is printed next overwrites it.
void drawLine(const std::string& text) {
  if (isTerminal(Stream::error)) std::cerr << "\x1b[K" + text + '\r';
}

std::string progressBar(const Run& run) {
  constexpr std::size_t width = 16;
  const auto [fraction, text] = progressOf(run);
  const auto filled = static_cast<std::size_t>(fraction * width);
  return fmt::format("[{:.<{}}] {:3.0f}% {}", std::string(filled, '#'), width, fraction * 100,
                     text);
}

}  // namespace

Exit JobResult::exit(bool allGood) const {
  if (failure) throw InputError(*failure);
  if (interrupted) return Exit::interrupted;
  return allGood ? Exit::ok : Exit::failed;
}

JobResult runInTerminal(Job job, EventSink save, Supervisor::Pictures pictures) {
  const Interruption interruption;
  std::optional<InputError> failure;
  QEventLoop loop;
  PlanRunner runner(installedWorker());
  QObject::connect(&runner, &PlanRunner::progressed, [&] {
    if (interruption.happened()) runner.stop();
    drawLine(progressBar(*runner.runs().back()));
  });
  QObject::connect(&runner, &PlanRunner::runFinished, [&] {
    if (interruption.happened()) runner.stop();
  });
  QObject::connect(&runner, &PlanRunner::failed, [&](const InputError& error) { failure = error; });
  QObject::connect(&runner, &PlanRunner::finished, &loop, &QEventLoop::quit);
  runner.saveWith(std::move(save));
  runner.start(std::move(job), pictures);
  loop.exec();
  drawLine({});
  return {runner.runs(), interruption.happened(), failure};
}

}  // namespace clferry
