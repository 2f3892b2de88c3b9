#pragma once

#include <optional>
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
  void record(Nanos time);

 private:
  void recordTry(Nanos time);
  void recordTurn(Nanos time);

  std::size_t ways_;
  std::size_t way_;
  bool settled_;
  std::vector<Nanos> times_;  ///< Of the way that is being tried, or of the turns.
  std::size_t best_ = 0;
  std::optional<Nanos> bestTime_;
  bool inTurns_ = false;
};

}  // namespace clferry
