#pragma once

#include <functional>
#include <string>

#include "core/engine/opencl/device_frame.hpp"
#include "core/engine/opencl/pinned_memory.hpp"
#include "core/engine/thread_pool.hpp"

namespace clferry {

/// Moves frames between ordinary memory and a buffer or image, at close to the pinned rate.
///
/// A driver does this through pinned memory too, but copies on one thread, which is far slower
/// than the bus. Here each of several threads owns two chunks of a small pinned ring, and copies
/// one while the other is in flight.
class StagedTransfer {
 public:
  static constexpr Bytes mostPinned = Bytes{64} << 20;

  struct Tuning {
    std::size_t threads = 1;
    Bytes chunk = Bytes{1} << 20;  ///< Must hold at least one row.

    [[nodiscard]] Bytes pinned() const { return 2 * threads * chunk; }
  };

  /// An upload to the frame, or a download from it.
  using Trial = std::function<void(StagedTransfer&)>;

  /// Times three trials with each of up to four thread counts and three chunk sizes.
  static Tuning tune(const DeviceFrame& frame, const Trial& trial);

  /// Throws std::invalid_argument for a tuning with no threads, or over `mostPinned`.
  StagedTransfer(const cl::CommandQueue& queue, Tuning tuning);

  // Both use the frame's queue, which must be in order, and return when all the data has arrived.
  void upload(ConstRows source, const DeviceFrame& destination);
  void download(const DeviceFrame& source, Rows destination);

 private:
  /// One thread's two places in the ring, and its way to claim the next chunk of rows.
  class ChunkPair;

  void withEveryThread(const DeviceFrame& frame, const std::function<void(ChunkPair&)>& work);

  Tuning tuning_;
  PinnedMemory ring_;
  ThreadPool threads_;
};

/// "12 threads, 2 MiB chunks, 48 MiB pinned"
std::string describe(StagedTransfer::Tuning tuning);

}  // namespace clferry
