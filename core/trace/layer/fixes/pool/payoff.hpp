#pragma once

#include <map>

#include "core/trace/layer/fixes/pool/object.hpp"

namespace clferry::layer::pool {

/// Learns whether reuse gains on a device, for each doubling of the size. A reused object has to be
/// zeroed, and a CPU's allocator often has a small one at hand for nothing.
class Payoff {
 public:
  /// Of an object that the program releases. Once it has released a few such, a thread of the
  /// layer's own times a new one against a reused one. Until it has, the answer is no.
  bool gainsWith(const Object& object, cl_device_id device, bool onCpu);

 private:
  struct Class {
    std::size_t releases = 0;
    std::shared_ptr<std::atomic<bool>> gains = std::make_shared<std::atomic<bool>>(false);
  };

  std::map<std::tuple<Bytes, cl_mem_object_type, cl_mem_flags>, Class> classes_;
};

}  // namespace clferry::layer::pool
