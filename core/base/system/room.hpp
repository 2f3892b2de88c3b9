#pragma once

#include "core/base/frames/shape.hpp"
#include "core/base/limits.hpp"

namespace clferry {

/// Throws InputError for a frame that is past the limits, or if this computer's memory cannot hold
/// so many of it. Readers ask before they allocate, since a file's header can claim any size.
void checkRoomFor(Shape shape, std::uint64_t frames = limits::framesInMemory);

}  // namespace clferry
