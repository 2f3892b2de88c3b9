#pragma once

#include <optional>
#include <string>

#include "core/engine/delivery.hpp"
#include "core/engine/host_memory.hpp"
#include "core/engine/staging/thread_pool.hpp"
#include "core/engine/workload.hpp"

namespace clferry {

/// The one verifier.
class Verifier {
 public:
  explicit Verifier(ThreadPool& threads) : threads_(&threads) {}

  /// Gives what is wrong if the device reported that it took the poison, and kept its old data.
  std::optional<Mismatch> poison(const Delivery& delivery);

  /// Gives back the memory that held the last result, which the next case may not need.
  void forgetResult() { scratch_ = {}; }

  /// The delivered result, which has this shape. It is valid until the next call.
  Frame fetch(const Delivery& delivery, Shape shape);

  /// Holds every pixel of one of a step's results against what is expected of `source`.
  Check check(const Frame& result, const Frame& source, const Expectation& expected,
              std::size_t index = 0);

 private:
  void fillWithPoison(std::span<std::byte> bytes);
  Rows poisonedScratch(Shape shape);
  std::optional<Mismatch> poisonOnDevice(const DeviceFrame& frame);

  ThreadPool* threads_;
  HostMemory scratch_;
};

}  // namespace clferry
