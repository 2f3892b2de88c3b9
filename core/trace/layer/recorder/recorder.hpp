#pragma once

#include "core/trace/layer/common/wrapper.hpp"

namespace clferry::layer {

/// The wrapper that writes the program's calls into the trace, if that is to hold them.
void recordCalls(Table& table);

/// A stack never begins in the module of this address.
void passOverModuleOf(const void* address);

}  // namespace clferry::layer
