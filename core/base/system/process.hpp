#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// How a worker is started and ended, and the channel on which it answers. Drivers print to standard
// output and error, so the channel is neither.
namespace clferry {

// For the supervisor.

/// Call it in the child, before its program is loaded. What was its standard output becomes the
/// channel, and whatever it prints goes to standard error. It leads a group of its own, which the
/// terminal's Ctrl+C does not reach.
void becomeWorker() noexcept;

/// Ends a worker at once, with whatever its driver started.
void killWorker(std::int64_t processId);

/// From here on, Ctrl+Z also pauses the workers that have been adopted and not yet killed.
void pauseWorkersWithProgram();
void adoptWorker(std::int64_t processId);

struct EnvironmentVariable {
  std::string name;
  std::string value;
};

/// The part of `steadyAllocator` that only a new process's environment can do.
EnvironmentVariable steadyAllocatorVariable();

// For the worker.

/// Keeps the channel from programs that a driver starts. False if there is no channel.
bool claimChannel();

/// False if nobody is listening any more.
bool writeToChannel(std::string_view text);

void waitForEndOfInput();

}  // namespace clferry
