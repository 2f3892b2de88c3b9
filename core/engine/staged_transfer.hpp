#pragma once

#include <functional>
#include <string>

#include "core/engine/opencl/device_frame.hpp"
#include "core/engine/opencl/pinned_memory.hpp"
#include "core/staging/staging_ring.hpp"

namespace clferry {

/// Moves frames between ordinary memory and a buffer or image, through a StagingRing.
class StagedTransfer {
 public:
  static constexpr Bytes mostPinned = Bytes{64} << 20;

  using Tuning = StagingRing::Tuning;

  /// An upload to the frame, or a download from it.
  using Trial = std::function<void(StagedTransfer&)>;

  /// Up to four thread counts with each of three chunk sizes.
  static std::vector<Tuning> candidatesFor(Shape shape);
  /// Times three trials with each of those.
  static Tuning tune(const DeviceFrame& frame, const Trial& trial);

  /// Throws std::invalid_argument for a tuning with no threads, or over `mostPinned`.
  StagedTransfer(const cl::CommandQueue& queue, Tuning tuning);

  // Both use the frame's queue, which must be in order, and return when all the data has arrived.
  void upload(ConstRows source, const DeviceFrame& destination);
  void download(const DeviceFrame& source, Rows destination);

 private:
  PinnedMemory pinned_;
  StagingRing ring_;
};

/// "12 threads, 2 MiB chunks, 48 MiB pinned"
std::string describe(StagedTransfer::Tuning tuning);

}  // namespace clferry
