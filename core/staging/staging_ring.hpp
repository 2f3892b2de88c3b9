#pragma once

#include <functional>

#include "core/base/frames/rows.hpp"
#include "core/staging/thread_pool.hpp"

namespace clferry {

/// Moves rows between ordinary memory and a device, at close to the pinned rate.
///
/// A driver does this through pinned memory too, but copies on one thread, which is far slower
/// than the bus. Here each of several threads owns two chunks of a small pinned ring, and copies
/// one while the other is in flight.
class StagingRing {
 public:
  struct Tuning {
    std::size_t threads = 1;
    Bytes chunk = Bytes{1} << 20;  ///< Must hold at least one row.

    [[nodiscard]] Bytes pinned() const { return 2 * threads * chunk; }
  };

  using Wait = std::function<void()>;
  /// Starts the command for the pinned rows that stand for those from `top` on, and gives the way
  /// to wait for it. Several threads call it at once.
  using Send = std::function<Wait(Rows pinned, std::size_t top)>;

  /// `pinned` must hold `tuning.pinned()` bytes, and outlive the ring.
  StagingRing(std::span<std::byte> pinned, Tuning tuning)
      : pinned_(pinned), tuning_(tuning), threads_(tuning.threads) {}

  // Both return when all the data has arrived. After an exception, commands may be in flight.
  void upload(ConstRows source, const Send& send);
  void download(Rows destination, const Send& send);

 private:
  /// One thread's two places in the ring, and its way to claim the next chunk of rows.
  class ChunkPair;

  void withEveryThread(ConstRows rows, const std::function<void(ChunkPair&)>& work);

  std::span<std::byte> pinned_;
  Tuning tuning_;
  ThreadPool threads_;
};

}  // namespace clferry
