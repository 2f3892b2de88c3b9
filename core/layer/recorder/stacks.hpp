#pragma once

#include "core/layer/common/trace_writer.hpp"

namespace clferry::layer::recorder {

/// The innermost Frame of the program's stack. What is new of that is added to the trace.
Id stackOfThisCall();

}  // namespace clferry::layer::recorder
