#pragma once

#include "core/trace/layer/common/trace_writer.hpp"

namespace clferry::layer::recorder {

/// The innermost Frame of the program's stack, or its Stack. What is new of that is added to the
/// trace.
Id stackOfThisCall();

}  // namespace clferry::layer::recorder
