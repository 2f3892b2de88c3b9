#pragma once

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "core/base/units.hpp"

namespace clferry {

/// Finds the fastest of several ways to make a transfer, from the times of transfers that were
/// wanted anyway. Way 0 is the driver's plain call. Each other way has a few tries. The best of
/// them may have been lucky, so it must then beat the plain call in turns.
class TransferChoice {
 public:
  explicit TransferChoice(std::size_t ways)
      : ways_(ways), way_(ways > 1 ? 1 : 0), settled_(ways < 2) {}

  /// The way for the next transfer.
  [[nodiscard]] std::size_t way() const { return way_; }
  [[nodiscard]] bool settled() const { return settled_; }
  /// What the transfer by `way()` took.
  void record(Nanos time) {
    if (!settled_) inTurns_ ? recordTurn(time) : recordTry(time);
  }

 private:
  // A way's first try pays for memory that is new to the driver, so the faster of two more counts.
  void recordTry(Nanos time) {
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
  void recordTurn(Nanos time) {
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

  std::size_t ways_;
  std::size_t way_;
  bool settled_;
  std::vector<Nanos> times_;  ///< Of the way that is being tried, or of the turns.
  std::size_t best_ = 0;
  std::optional<Nanos> bestTime_;
  bool inTurns_ = false;
};

}  // namespace clferry
