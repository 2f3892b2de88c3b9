#pragma once

#include <optional>
#include <string>

#include "core/engine/benchmark.hpp"
#include "core/engine/host_memory.hpp"

namespace clferry {

struct Mismatch {
  std::string text;  ///< The first wrong pixel, and how many there are.
  Frame difference;  ///< f32: how far each pixel is from its expected value.
};

/// The one verifier.
class Verifier {
 public:
  explicit Verifier(ThreadPool& threads) : threads_(&threads) {}

  void poison(const Delivery& delivery);

  /// The result of `work` on a frame of the `source` shape. It is valid until the next call.
  Frame fetch(const Delivery& delivery, Shape source, Work work);

  /// Compares every pixel of `result` with what `work` makes of `source`.
  std::optional<Mismatch> compare(const Frame& result, const Frame& source, Work work,
                                  Tolerance tolerance);

  /// The same for a step that writes only a region of `result`. Where the destination was
  /// `poisoned`, nothing outside the region may have changed.
  std::optional<Mismatch> compareRegion(const Frame& result, const Frame& source, Region region,
                                        bool poisoned);

 private:
  void fillWithPoison(std::span<std::byte> bytes);
  Rows poisonedScratch(Shape shape);

  ThreadPool* threads_;
  HostMemory scratch_;
};

}  // namespace clferry
