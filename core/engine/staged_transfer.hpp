#pragma once

#include <optional>
#include <string>

#include "core/engine/opencl/device_frame.hpp"
#include "core/engine/opencl/pinned_memory.hpp"
#include "core/engine/staging/staging_ring.hpp"

namespace clferry {

/// Moves frames between ordinary memory and a buffer or image, through a StagingRing.
class StagedTransfer {
 public:
  static constexpr Bytes mostPinned = Bytes{64} << 20;

  using Tuning = StagingRing::Tuning;

  /// Up to four thread counts with each of three chunk sizes.
  static std::vector<Tuning> candidatesFor(Shape shape);

  /// Throws std::invalid_argument for a tuning with no threads, or over `mostPinned`.
  StagedTransfer(const cl::CommandQueue& queue, Tuning tuning);

  /// From now on, with a tuning that takes no more pinned memory than the first.
  void retune(Tuning tuning);

  // Both use the frame's queue, which must be in order, and return when all the data has arrived.
  void upload(ConstRows source, const DeviceFrame& destination);
  void download(const DeviceFrame& source, Rows destination);

 private:
  PinnedMemory pinned_;
  std::optional<StagingRing> ring_;
};

/// "12 threads, 2 MiB chunks, 48 MiB pinned"
std::string describe(StagedTransfer::Tuning tuning);

}  // namespace clferry
