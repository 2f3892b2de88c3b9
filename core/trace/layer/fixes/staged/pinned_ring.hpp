#pragma once

#include <memory>
#include <optional>

#include "core/engine/staging/staging_ring.hpp"
#include "core/trace/layer/common/owned.hpp"
#include "core/trace/layer/common/transfer.hpp"

namespace clferry::layer::staged {

/// A StagingRing in memory that one device's driver has pinned, with queues of its own.
class PinnedRing {
 public:
  struct Moved {
    Owned<cl_event> first;  ///< Of a command of the transfer's own type.
    cl_ulong end = 0;       ///< The stamp at which the last piece ended.
  };

  /// Null if the driver has no room for it, or the process has all that it may pin.
  static std::unique_ptr<PinnedRing> make(cl_context context, cl_device_id device);

  PinnedRing();
  ~PinnedRing();
  PinnedRing(const PinnedRing&) = delete;
  PinnedRing& operator=(const PinnedRing&) = delete;

  /// After a failure it gives nothing, and no command or event is left.
  std::optional<Moved> move(const Transfer& transfer, std::span<const cl_event> waitList,
                            bool withStamps);

 private:
  cl_command_queue queue_ = nullptr;
  cl_command_queue stampingQueue_ = nullptr;
  cl_mem buffer_ = nullptr;
  void* start_ = nullptr;
  std::optional<StagingRing> ring_;
};

}  // namespace clferry::layer::staged
