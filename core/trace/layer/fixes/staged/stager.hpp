#pragma once

#include <atomic>

#include "core/trace/layer/fixes/fix.hpp"
#include "core/trace/layer/fixes/staged/pinned_ring.hpp"
#include "core/trace/layer/fixes/staged/race.hpp"

namespace clferry::layer::staged {

inline FixRun& run() { return shared<FixRun, class Stager>(); }

/// What a context needs for staging. A device gets its ring once that can pay.
class Stager : public std::enable_shared_from_this<Stager> {
 public:
  explicit Stager(cl_context context) : context_(context) {}
  ~Stager();
  Stager(const Stager&) = delete;
  Stager& operator=(const Stager&) = delete;

  /// Whether a transfer of this size could gain on that device.
  [[nodiscard]] static bool suits(cl_device_id device, Bytes bytes);
  /// How to make it. It counts towards paying for the ring.
  Race::Turn turnFor(cl_device_id device, Race::Call call);
  Race& race() { return race_; }
  /// Nothing, with no command left, if it could not be staged.
  std::optional<PinnedRing::Moved> move(const TransferCall& call, cl_device_id device,
                                        bool withStamps);

  /// In a new child, which has none of the rings' threads.
  static void stopAll();

 private:
  /// Pinning takes long, so the program goes on meanwhile. True once it is over.
  bool prepareRing(cl_device_id device);

  cl_context context_;
  std::atomic<Bytes> seen_ = 0;
  Race race_;
  std::map<cl_device_id, bool> prepared_;  ///< The lock guards it.
  std::atomic_flag inUse_;                 ///< Guards the rings.
  std::map<cl_device_id, std::unique_ptr<PinnedRing>> rings_;
};

/// Below this, waking the threads costs what they save.
inline constexpr Bytes smallestThatGains = Bytes{1} << 20;

}  // namespace clferry::layer::staged
