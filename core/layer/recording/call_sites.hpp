#pragma once

#include "core/layer/recording/trace_writer.hpp"

namespace clferry::layer {

/// Of the function that the loader has called.
struct Origin {
  const void* returnAddress = nullptr;
  const void* frame = nullptr;
};

[[gnu::always_inline]] inline Origin origin() {
  return {__builtin_return_address(0), __builtin_frame_address(0)};
}

/// A call site is never in the module of this address.
void passOverModuleOf(const void* address);

/// The place in the program that a call came from. It is added to the trace the first time.
Id siteOf(Origin origin);

}  // namespace clferry::layer
