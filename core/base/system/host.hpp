#pragma once

#include <memory>

#include "core/base/device.hpp"
#include "core/base/system/cores.hpp"

// What clferry asks of Linux about the computer that it runs on.
namespace clferry {

Bytes pageSize();

/// What `std::clock` reads: the time that all of the process's threads have run.
Nanos processCpuTime();

/// Pages that the process has never used, and that go back to the system with their last owner.
std::shared_ptr<std::byte> freshPages(Bytes size);

MachineInfo thisMachine();

/// So much memory that, gone through in turn, none of it is still in a cache: four times the
/// processor's largest, but from 64 to 256 MiB, and at most a sixteenth of the memory.
Bytes bytesBeyondCaches();

/// Makes malloc recycle freed blocks of up to 32 MiB, and take fresh pages for larger ones, as it
/// does in a program's steady loop. Left alone it adapts to what ran before, and a step that
/// allocates would pay for page faults in some rounds only. Call it before any thread starts.
void steadyAllocator();

}  // namespace clferry
