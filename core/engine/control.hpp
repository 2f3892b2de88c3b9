#pragma once

#include "core/engine/host_memory.hpp"
#include "core/engine/staging/thread_pool.hpp"
#include "core/run/events.hpp"

namespace clferry {

/// The control case: the host copies the frame, and no driver has a part in it. When its time
/// moves, the machine has moved.
class ControlCopy {
 public:
  explicit ControlCopy(ThreadPool& threads) : threads_(&threads) {}

  /// Takes a few milliseconds. Of a large frame it copies the start.
  Control measure(const Frame& frame);

 private:
  ThreadPool* threads_;
  HostMemory target_;
};

}  // namespace clferry
