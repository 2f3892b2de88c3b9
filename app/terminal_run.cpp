#include "app/terminal_run.hpp"

#include <iostream>

#include <fmt/format.h>

#include "core/base/system/terminal.hpp"
#include "core/storage/printable.hpp"

namespace clferry {
namespace {

/// Ends at the start of its line, so that whatever is printed next overwrites it.
void drawLine(const std::string& text) {
  if (isTerminal(Stream::error)) std::cerr << "\x1b[K" + printable(text) + '\r';
}

}  // namespace

void drawProgress(const JobProgress& progress) {
  constexpr std::size_t width = 16;
  const auto filled = static_cast<std::size_t>(progress.fraction * width);
  drawLine(fmt::format("[{:.<{}}] {:3.0f}% {}", std::string(filled, '#'), width,
                       progress.fraction * 100, progress.text));
}

void clearProgress() { drawLine({}); }

Exit JobResult::exit(bool allGood) const {
  if (failure) throw InputError(*failure);
  if (interrupted) return Exit::interrupted;
  return allGood ? Exit::ok : Exit::failed;
}

JobResult runInTerminal(Job job, EventSink save, Supervisor::Pictures pictures) {
  const Interruption interruption;
  std::optional<InputError> failure;
  PlanRunner runner(installedWorker());
  QObject::connect(&runner, &PlanRunner::progressed, [&] {
    if (interruption.happened()) runner.stop();
    drawProgress(progressOf(*runner.runs().back()));
  });
  QObject::connect(&runner, &PlanRunner::runFinished, [&] {
    if (interruption.happened()) runner.stop();
  });
  QObject::connect(&runner, &PlanRunner::failed, [&](const InputError& error) { failure = error; });
  runner.saveWith(std::move(save));
  runner.start(std::move(job), pictures);
  waitUntilFinished(runner);
  clearProgress();
  return {runner.runs(), interruption.happened(), failure};
}

}  // namespace clferry
