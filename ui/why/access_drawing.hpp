#pragma once

#include "core/user_kernel/counter/counts.hpp"
#include "ui/why/drawing.hpp"

namespace clferry {

/// Which addresses neighbours touch, over the cache lines of global memory or the banks of local
/// memory. For a CPU, which has no banks, it shows one access after another.
Drawing drawingOf(const user::AccessCounts& access, bool onCpu);

}  // namespace clferry
