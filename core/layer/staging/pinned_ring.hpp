#pragma once

#include "core/layer/staging/stager.hpp"
#include "core/staging/staging_ring.hpp"

namespace clferry::layer {

/// A StagingRing in memory that one device's driver has pinned.
class PinnedRing {
 public:
  /// Null if the driver has no room for it.
  static std::unique_ptr<PinnedRing> make(cl_context context, cl_device_id device);

  PinnedRing() = default;
  ~PinnedRing();
  PinnedRing(const PinnedRing&) = delete;
  PinnedRing& operator=(const PinnedRing&) = delete;

  /// Gives the stamp at which the last piece ended, which is 0 without profiling. After a failure
  /// it gives nothing, and no command or event is left.
  std::optional<cl_ulong> move(const Stager::Request& request);

 private:
  cl_command_queue queue_ = nullptr;
  cl_mem buffer_ = nullptr;
  void* start_ = nullptr;
  std::optional<StagingRing> ring_;
};

}  // namespace clferry::layer
