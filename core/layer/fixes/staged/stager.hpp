#pragma once

#include <atomic>

#include "core/layer/fixes/fix.hpp"
#include "core/layer/fixes/staged/pinned_ring.hpp"
#include "core/layer/fixes/staged/race.hpp"

namespace clferry::layer::staged {

/// What a context needs for staging. Its rings are made when they are first of use.
class Stager {
 public:
  Stager(cl_context context, FixRun run) : context_(context), run_(run) {}
  ~Stager();
  Stager(const Stager&) = delete;
  Stager& operator=(const Stager&) = delete;

  /// Whether a transfer of this size could gain on that device.
  [[nodiscard]] bool suits(cl_device_id device, Bytes bytes) const;
  /// How to make it. It counts towards paying for the ring.
  Race::Turn turnFor(cl_device_id device, Direction direction, Bytes bytes);
  Race& race() { return race_; }
  /// Nothing, with no command left, if it could not be staged.
  std::optional<PinnedRing::Moved> move(const TransferCall& call, cl_device_id device,
                                        bool withStamps);

  /// In a new child, which has none of the rings' threads.
  static void stopAll();

 private:
  cl_context context_;
  FixRun run_;
  std::atomic<Bytes> seen_ = 0;
  Race race_;
  std::atomic_flag inUse_;
  std::map<cl_device_id, std::unique_ptr<PinnedRing>> rings_;
};

/// Below this, waking the threads costs what they save.
inline constexpr Bytes smallestThatGains = Bytes{1} << 20;

}  // namespace clferry::layer::staged
