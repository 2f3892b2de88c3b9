#pragma once

#include <optional>
#include <string>

#include "core/engine/opencl/kernel.hpp"
#include "core/engine/verifying/verifier.hpp"

namespace clferry {

/// The test pattern in a buffer, and a buffer for its result, to try kernels on.
class TestBuffers {
 public:
  TestBuffers(const Device& device, const Expectation& expected, ThreadPool& threads);

  /// By the event clock where it works, since a launch's latency is the same for every variant.
  Nanos time(Kernel& kernel);

  /// Runs the kernel onto poison. Gives its first wrong pixel, if it has one.
  std::optional<std::string> faultOf(Kernel& kernel);

 private:
  Expectation expected_;
  Verifier verifier_;
  Frame pattern_;
  DeviceFrame in_;
  DeviceFrame out_;
};

}  // namespace clferry
