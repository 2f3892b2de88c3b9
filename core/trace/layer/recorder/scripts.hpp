#pragma once

#include "core/trace/layer/common/trace_writer.hpp"

namespace clferry::layer::recorder {

/// Looks for a Python in this process. It calls the dynamic linker, so no hook may call it.
void findPython();

/// A Stack of that native frame and this thread's Python frames, or the frame if there are none.
Id withScript(Id native);

}  // namespace clferry::layer::recorder
