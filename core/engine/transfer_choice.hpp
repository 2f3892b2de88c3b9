#pragma once

#include <vector>

#include "core/base/units.hpp"

namespace clferry {

/// Finds the fastest of several ways to make a transfer, from the times of transfers that were
/// wanted anyway. Way 0 is the driver's plain call.
class TransferChoice {
 public:
  explicit TransferChoice(std::size_t ways) : times_(ways) { settleIfDone(); }

  /// The way for the next transfer.
  [[nodiscard]] std::size_t way() const { return way_; }
  [[nodiscard]] bool settled() const { return settled_; }
  /// What the transfer by `way()` took.
  void record(Nanos time);

 private:
  [[nodiscard]] std::size_t fastest() const;
  void settleIfDone();

  std::vector<std::vector<Nanos>> times_;
  std::size_t way_ = 0;
  bool settled_ = false;
};

}  // namespace clferry
