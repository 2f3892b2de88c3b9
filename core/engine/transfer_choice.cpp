#include "core/engine/transfer_choice.hpp"

#include <algorithm>
#include <utility>

namespace clferry {

void TransferChoice::record(Nanos time) {
  if (!settled_) inTurns_ ? recordTurn(time) : recordTry(time);
}

// A way's first try pays for memory that is new to the driver, so the faster of two more counts.
void TransferChoice::recordTry(Nanos time) {
  times_.push_back(time);
  if (times_.size() < 3) return;
  if (const Nanos own = std::ranges::min(std::exchange(times_, {}));
      !bestTime_ || own < *bestTime_) {
    best_ = way_;
    bestTime_ = own;
  }
  inTurns_ = ++way_ == ways_;
  if (inTurns_) way_ = 0;
}

// The plain call keeps no threads and no pinned memory, so it wins a close race.
void TransferChoice::recordTurn(Nanos time) {
  constexpr std::size_t pairs = 8;
  constexpr std::size_t winsNeeded = 6;
  times_.push_back(time);
  way_ = way_ == 0 ? best_ : 0;
  if (times_.size() < 2 * pairs) return;
  std::size_t wins = 0;
  for (std::size_t i = 0; i < times_.size(); i += 2)
    wins += times_[i + 1] < times_[i] * 95 / 100 ? 1U : 0U;
  way_ = wins >= winsNeeded ? best_ : 0;
  settled_ = true;
}

}  // namespace clferry
