#pragma once

#include "core/engine/benchmark.hpp"

namespace clferry {

/// The driver's own copy, from a buffer into the benchmark's kind of memory.
class EnqueueCopy final : public Route {
 public:
  explicit EnqueueCopy(const Setup& setup)
      : in_(setup.device, Memory::buffer, setup.shape()),
        out_(setup.device, setup.memory, setup.shape()) {}

  void load(const Frame& frame) override { in_.write(rowsOf(frame)).wait(); }

  void step(Step& step) override {
    step.await(in_.copyTo(out_));
    step.deliver({out_});
  }

 private:
  DeviceFrame in_;
  DeviceFrame out_;
};

}  // namespace clferry
