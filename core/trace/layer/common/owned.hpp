#pragma once

#include <memory>

#include "core/trace/layer/common/own_threads.hpp"
#include "core/trace/layer/common/program_state.hpp"

namespace clferry::layer {

/// An object of the layer's own. None may be let go under the lock.
template <class Handle>
using Owned = std::shared_ptr<std::remove_pointer_t<Handle>>;

/// Empty for a null handle. An event may hold the last reference to a queue, so nothing is released
/// in a callback.
template <class Handle>
Owned<Handle> own(Handle handle, cl_int (*release)(Handle)) {
  if (handle == nullptr) return nullptr;
  return {handle, [release](Handle last) {
            insideCallback() ? onOwnThread([=] { release(last); })
                             : static_cast<void>(release(last));
          }};
}

}  // namespace clferry::layer
