#include "core/trace/layer/fixes/staged/stager.hpp"

#include <thread>

#include "core/base/system/cores.hpp"
#include "core/trace/layer/common/own_threads.hpp"
#include "core/trace/layer/common/program_state.hpp"
#include "core/trace/layer/fixes/staged/gate.hpp"
#include "core/trace/layer/thresholds.hpp"

namespace clferry::layer::staged {
namespace {

/// Pinning the ring takes about as long as the driver's own way takes for so much. The first
/// MiB of a transfer gains nothing, and does not count.
constexpr Bytes paysForRing = Bytes{128} << 20;

bool& stopped() { return shared<bool, Stager>(); }

}  // namespace

void Stager::stopAll() { stopped() = true; }

Stager::~Stager() {
  if (stopped()) {
    // A child of the process that made them can neither join their threads nor release them.
    for (auto& [device, ring] : rings_) std::ignore = ring.release();
  } else if (usesCallbacks() && !rings_.empty()) {
    // A ring waits for its driver, and the program's release must not.
    onOwnThread([rings = std::make_shared<decltype(rings_)>(std::move(rings_))] {});
  }
}

bool Stager::suits(cl_device_id device, Bytes bytes) {
  return !stopped() &&
         (run().forced() || (bytes >= smallestThatGains && !sharesHostMemory(driver(), device) &&
                             usableCores() >= trace::fewestCoresForStaging));
}

Race::Turn Stager::turnFor(cl_device_id device, Race::Call call) {
  if (!suits(device, call.bytes)) return {.staged = false};
  if (run().forced()) return {call};
  const bool pays = (seen_ += call.bytes - smallestThatGains) >= paysForRing;
  return pays && prepareRing(device) ? race_.next(call) : Race::Turn{.staged = false};
}

bool Stager::prepareRing(cl_device_id device) {
  {
    const Lock lock;
    if (const auto [entry, isNew] = prepared_.try_emplace(device); !isNew) return entry->second;
  }
  // The program may let the context go at once.
  driver().clRetainContext(context_);
  onOwnThread([self = weak_from_this().lock(), device] {
    auto ring = PinnedRing::make(self->context_, device);
    driver().clReleaseContext(self->context_);
    while (self->inUse_.test_and_set()) std::this_thread::yield();
    self->rings_[device] = std::move(ring);
    self->inUse_.clear();
    const Lock lock;
    self->prepared_[device] = true;
  });
  return false;
}

std::optional<PinnedRing::Moved> Stager::move(const TransferCall& call, cl_device_id device,
                                              bool withStamps) {
  if (inUse_.test_and_set()) return std::nullopt;
  const auto [entry, isNew] = rings_.try_emplace(device);
  if (isNew) entry->second = PinnedRing::make(context_, device);
  auto moved =
      entry->second ? entry->second->move(call.transfer, call.waitList, withStamps) : std::nullopt;
  inUse_.clear();
  if (moved) run().count(call.transfer.bytes());
  return moved;
}

}  // namespace clferry::layer::staged
