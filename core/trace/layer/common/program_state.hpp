#pragma once

#include <optional>

#include "core/trace/layer/common/wrapper.hpp"

// What any wrapper has to know of the program, before it waits or touches the program's memory.
namespace clferry::layer {

/// The wrapper that finds these things out. It is the outermost, so it sees no other's calls.
void watchProgram(Table& table);

/// Some command waits for a user event that is not yet set. A wait for it could be endless.
bool awaitsUserEvent();
/// This thread is running a callback of the program, and may be the one that runs commands.
bool insideCallback();
/// The program has given the driver a function to call. That may be waiting, on the thread that
/// runs commands, for a lock that the program holds around a call that never used to wait.
bool usesCallbacks();

/// A part of the host's address space that the driver has handed out.
struct HostRange {
  std::size_t bytes = 0;
  format::HostMemory kind = format::HostMemory::ordinary;
  cl_map_flags flags = 0;
};

/// One of those that start there.
std::optional<HostRange> hostRangeAt(const void* start);
format::HostMemory hostMemoryAt(const void* pointer);
/// Whether the layer may read or write what the program passes as host memory.
bool mayTouch(const void* pointer);

}  // namespace clferry::layer
