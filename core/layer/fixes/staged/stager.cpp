#include "core/layer/fixes/staged/stager.hpp"

#include "core/layer/common/own_threads.hpp"
#include "core/layer/common/program_state.hpp"
#include "core/layer/fixes/staged/gate.hpp"
#include "core/system/cores.hpp"

namespace clferry::layer::staged {
namespace {

/// Pinning the ring takes about as long as the driver's own way takes for so much.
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

bool Stager::suits(cl_device_id device, Bytes bytes) const {
  return !stopped() &&
         (run_.forced() || (bytes >= smallestThatGains && !sharesHostMemory(driver(), device) &&
                            usableCores() >= fewestCoresForStaging));
}

Race::Turn Stager::turnFor(cl_device_id device, Direction direction, Bytes bytes) {
  if (!suits(device, bytes)) return {.staged = false};
  if (run_.forced()) return {direction, bytes};
  return (seen_ += bytes) >= paysForRing ? race_.next(direction, bytes)
                                         : Race::Turn{.staged = false};
}

std::optional<PinnedRing::Moved> Stager::move(const TransferCall& call, cl_device_id device,
                                              bool withStamps) {
  if (inUse_.test_and_set()) return std::nullopt;
  const auto [entry, isNew] = rings_.try_emplace(device);
  if (isNew) entry->second = PinnedRing::make(context_, device);
  auto moved =
      entry->second ? entry->second->move(call.transfer, call.waitList, withStamps) : std::nullopt;
  inUse_.clear();
  if (moved) run_.count(call.transfer.bytes());
  return moved;
}

}  // namespace clferry::layer::staged
