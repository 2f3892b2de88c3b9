#include "core/engine/transfer_choice.hpp"

#include <algorithm>

namespace clferry {
namespace {

/// The first of them pays for memory that is new to the driver, and does not count.
constexpr std::size_t triesOfAWay = 4;

Nanos usualTimeOf(std::vector<Nanos> times) {
  std::sort(times.begin() + 1, times.end());
  return times[times.size() / 2];
}

}  // namespace

void TransferChoice::record(Nanos time) {
  if (settled_) return;
  std::vector<Nanos>& own = times_[way_];
  own.push_back(time);
  const bool hopeless = way_ > 0 && own.size() == 2 && time > 2 * usualTimeOf(times_[fastest()]);
  if (own.size() < triesOfAWay && !hopeless) return;
  ++way_;
  settleIfDone();
}

std::size_t TransferChoice::fastest() const {
  std::size_t best = 0;
  // The plain call keeps no threads and no pinned memory, so it wins a close race.
  Nanos least = usualTimeOf(times_[0]) * 9 / 10;
  for (std::size_t way = 1; way < way_; ++way) {
    if (const Nanos time = usualTimeOf(times_[way]); time < least) {
      best = way;
      least = time;
    }
  }
  return best;
}

void TransferChoice::settleIfDone() {
  settled_ = times_.size() == 1 || way_ == times_.size();
  if (settled_) way_ = times_.size() == 1 ? 0 : fastest();
}

}  // namespace clferry
